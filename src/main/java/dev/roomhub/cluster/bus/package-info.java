/** What sockets and rooms say to each other, and its way within a node. */
package dev.roomhub.cluster.bus;
