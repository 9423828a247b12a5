/** Carries the traffic of sockets whose rooms are on another node. */
package dev.roomhub.cluster.relay;
