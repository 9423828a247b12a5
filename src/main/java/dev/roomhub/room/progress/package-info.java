/** A refereed room's profiles and scores, on their way from and to the database. */
@NullMarked
package dev.roomhub.room.progress;

import org.jspecify.annotations.NullMarked;
