/** Things, who won each, and who is near whom. */
@NullMarked
package dev.roomhub.room.world;

import org.jspecify.annotations.NullMarked;
