/** The course of play: matches, teams, seats and the cup. */
@NullMarked
package dev.roomhub.room.match;

import org.jspecify.annotations.NullMarked;
