/** The open rooms of all nodes, for the lobby's list and for those who drop in. */
package dev.roomhub.cluster.lobby;
