package dev.roomhub.progress;

/**
 * One value for a board.
 *
 * @param name the player's, which the row shows from now on
 * @param at when it was earned, in milliseconds since 1970. That decides its period, and who came
 *     first.
 */
public record Score(Board board, String person, String name, double value, long at) {
  static final int BYTES = 256;
}
