/** Pages' WebSockets: who may connect, how much they may send, and how fast each can read. */
package dev.roomhub.gateway;
