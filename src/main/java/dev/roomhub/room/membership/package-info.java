/** Who is in a room, on which socket, who leads, and whose seat is held. */
@NullMarked
package dev.roomhub.room.membership;

import org.jspecify.annotations.NullMarked;
