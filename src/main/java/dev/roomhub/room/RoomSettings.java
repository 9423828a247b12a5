package dev.roomhub.room;

import dev.roomhub.budget.MemoryBudget;

/**
 * The node's choices that reach into a room.
 *
 * @param idleMs how long a room lasts in which nobody does anything; 0 is for ever
 * @param idleWarnMs how long before that end its pages are warned
 * @param listIdleMs how long such a room stays in the room list; 0 is for ever
 * @param durable the room writes checkpoints, and acknowledges only what they hold
 * @param playground the hub serves an author's game under {@code dev}
 * @param memory what all rooms and sockets of the node share
 */
public record RoomSettings(
    long idleMs,
    long idleWarnMs,
    long listIdleMs,
    boolean durable,
    boolean playground,
    MemoryBudget memory) {

  public RoomSettings(long idleMs, long idleWarnMs, long listIdleMs, boolean durable) {
    this(idleMs, idleWarnMs, listIdleMs, durable, false, MemoryBudget.halfOfTheHeap());
  }
}
