/** The public port: each page's connection, and its way to a room. */
package dev.roomhub.gateway;
