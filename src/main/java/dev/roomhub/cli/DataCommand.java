package dev.roomhub.cli;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The commands that work on the database, and start no hub. */
enum DataCommand {
  EXPORT,
  ERASE,
  BOARDS,
  BOARD,
  REMOVE_ROW;

  static @Nullable DataCommand named(String word) {
    return Arrays.stream(values())
        .filter(command -> command.toString().equals(word))
        .findAny()
        .orElse(null);
  }

  boolean takesPerson() {
    return this == EXPORT || this == ERASE || this == REMOVE_ROW;
  }

  boolean takesBoard() {
    return this == BOARD || this == REMOVE_ROW;
  }

  /** As it is typed. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
