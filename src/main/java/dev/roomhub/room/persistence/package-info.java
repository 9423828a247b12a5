/** How a room outlives its node: its snapshot, when one is due, and what waits for it. */
@NullMarked
package dev.roomhub.room.persistence;

import org.jspecify.annotations.NullMarked;
