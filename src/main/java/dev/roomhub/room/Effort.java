package dev.roomhub.room;

import dev.roomhub.budget.TokenBucket;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Cost;
import dev.roomhub.state.ObjectValue;

/**
 * An allowance of the event loop's time, in steps of a few nanoseconds. A count of messages does
 * not bound that: a few bytes can make the hub copy a wide object, or encode the whole state.
 *
 * <p>Its time is {@link RoomParts#tickedMs}, so that holding the loop up earns no new allowance.
 */
final class Effort {
  private static final double STEPS_A_SECOND = 50e6;
  private static final int BYTES_READ_IN_A_STEP = 4;
  private static final int BYTES_WRITTEN_IN_A_STEP = 16;

  /** A write to a smaller tree costs too little to be worth counting. */
  private static final long SMALL_TREE_BYTES = 64 * 1024;

  /** Uniting the largest masks, for every rate. */
  private static final long SNAP_STEPS = 100_000;

  private final TokenBucket steps;

  Effort(double burstSeconds) {
    steps = new TokenBucket(STEPS_A_SECOND, burstSeconds * STEPS_A_SECOND);
  }

  void read(long heapBytes, double tickedMs) {
    spend(heapBytes / BYTES_READ_IN_A_STEP, tickedMs);
  }

  void wrote(ObjectValue before, ObjectValue after, double tickedMs) {
    if (Cost.heapBytes(before) > SMALL_TREE_BYTES) {
      spend(Cost.steps(before, after), tickedMs);
    }
  }

  void snapped(double tickedMs) {
    spend(SNAP_STEPS, tickedMs);
  }

  /** Whether there is time for a full copy of the room. */
  boolean allowsCopy(Footprint of, double tickedMs) {
    return steps.take((double) of.estimate() / BYTES_WRITTEN_IN_A_STEP, tickedMs);
  }

  void copied(Footprint of, double tickedMs) {
    spend(of.estimate() / BYTES_WRITTEN_IN_A_STEP, tickedMs);
  }

  private void spend(long count, double tickedMs) {
    if (!steps.take((double) count, tickedMs)) {
      throw Refusal.overLimit("the work that one player may cause in a second");
    }
  }
}
