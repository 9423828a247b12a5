/** How much of the node's memory and time a room and each of its players may take. */
@NullMarked
package dev.roomhub.room.limits;

import org.jspecify.annotations.NullMarked;
