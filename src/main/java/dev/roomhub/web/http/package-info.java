/** Answers to HTTP requests, and which requests come from this machine. */
package dev.roomhub.web.http;
