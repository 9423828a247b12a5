/** This node as the owner of rooms: it claims, runs, checkpoints and releases them. */
package dev.roomhub.cluster.owner;
