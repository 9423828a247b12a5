/** Who runs the game's rules, the state that they write, and the actions that they judge. */
@NullMarked
package dev.roomhub.room.authority;

import org.jspecify.annotations.NullMarked;
