package dev.roomhub.referee;

/**
 * How one refereed game is doing on this node. Counts run from the node's start.
 *
 * @param game its folder's name
 * @param turns each runs the steps and actions that are due in one room
 * @param residentBytes of all its processes
 * @param restarts processes that were lost while they ran rooms
 * @param endedRooms ended for a fault of their rules
 * @param errors throws, each counted once in a room
 */
public record GameStatus(
    String game,
    int rooms,
    long turns,
    long turnMicros,
    long residentBytes,
    long restarts,
    long endedRooms,
    long errors) {}
