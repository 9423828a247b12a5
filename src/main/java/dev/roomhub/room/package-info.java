/** One room: a single-threaded state machine that is given the time. Start at Room. */
@NullMarked
package dev.roomhub.room;

import org.jspecify.annotations.NullMarked;
