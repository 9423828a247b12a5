/** The two ends of a WebSocket: putting messages together, and writing to a slow reader. */
package dev.roomhub.gateway.socket;
