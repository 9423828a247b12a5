/** What pages send, checked and turned into calls on the parts that hold the state. */
@NullMarked
package dev.roomhub.room.input;

import org.jspecify.annotations.NullMarked;
