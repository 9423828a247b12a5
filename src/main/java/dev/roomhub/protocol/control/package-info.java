/** The JSON messages from a page: its join with the game's spec, and its requests. */
@NullMarked
package dev.roomhub.protocol.control;

import org.jspecify.annotations.NullMarked;
