package dev.roomhub.progress;

/**
 * Asks for part of a board.
 *
 * @param person who asks
 * @param top how many rows, from 1 to 100
 * @param around with the asker's row in their middle; from the top if there is none
 * @param previous of the period before the one that {@code at} is in
 * @param at milliseconds since 1970
 */
public record BoardQuery(
    String namespace,
    String board,
    String person,
    int top,
    boolean around,
    boolean previous,
    long at) {}
