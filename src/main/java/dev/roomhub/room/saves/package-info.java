/** A match's saved game, on its way to and from the database. */
@NullMarked
package dev.roomhub.room.saves;

import org.jspecify.annotations.NullMarked;
