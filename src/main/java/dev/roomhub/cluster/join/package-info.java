/** Takes each join to its room, on this node or another. */
package dev.roomhub.cluster.join;
