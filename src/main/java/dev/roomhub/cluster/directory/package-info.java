/** Which node owns each room, and the room's last checkpoint. */
package dev.roomhub.cluster.directory;
