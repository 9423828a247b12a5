/** State with one writer, and its changes on their way into frames. */
@NullMarked
package dev.roomhub.room.sources;

import org.jspecify.annotations.NullMarked;
