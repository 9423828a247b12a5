/**
 * Runs rooms on the nodes of a cluster: who owns which room, how sockets reach it, and how it
 * outlives its node. {@link dev.roomhub.cluster.Node} is the way in; docs/cluster.md is the tour.
 */
package dev.roomhub.cluster;
