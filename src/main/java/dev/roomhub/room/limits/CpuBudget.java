package dev.roomhub.room.limits;

import dev.roomhub.budget.TokenBucket;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.state.Cost;
import dev.roomhub.state.ObjectValue;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Each player's allowance of the event loop's time, in steps of a few nanoseconds. A count of
 * messages does not bound that: a few bytes can make the hub copy a wide object, or encode the
 * whole state. To overspend is a {@link Refusal}.
 */
public final class CpuBudget {
  private static final double STEPS_A_SECOND = 50e6;
  private static final int BYTES_READ_IN_A_STEP = 4;

  /** A write to a smaller tree costs too little to be worth counting. */
  private static final long SMALL_TREE_BYTES = 64 * 1024;

  /** Uniting the largest masks, for every rate. */
  private static final long SNAP_STEPS = 100_000;

  private final RoomMemory memory;
  private final LongSupplier bytesOutOfView;
  private final PerMember<TokenBucket> allowances;
  private final TokenBucket newcomers = allowance(8);

  /** Allowances refill by ticks and not by the clock, so holding the loop up earns nothing. */
  private double tickedMs;

  /** {@code bytesOutOfView}: the part of the room's memory that a full copy leaves out. */
  public CpuBudget(Roster roster, RoomMemory memory, LongSupplier bytesOutOfView) {
    this.bytesOutOfView = bytesOutOfView;
    this.memory = memory;
    allowances = roster.perMember(member -> allowance(2));
  }

  private static TokenBucket allowance(double burstSeconds) {
    return new TokenBucket(STEPS_A_SECOND, burstSeconds * STEPS_A_SECOND);
  }

  public void refill(double frameMs) {
    tickedMs += frameMs;
  }

  public void read(Member sender, long heapBytes) {
    spend(sender, heapBytes / BYTES_READ_IN_A_STEP);
  }

  public void wrote(Member sender, ObjectValue before, ObjectValue after) {
    if (Cost.heapBytes(before) > SMALL_TREE_BYTES) {
      spend(sender, Cost.steps(before, after));
    }
  }

  public void snapped(Member sender) {
    spend(sender, SNAP_STEPS);
  }

  /** The member causes a full copy of the room. */
  public void copied(Member member) {
    spend(member, stepsOfACopy());
  }

  /** Whether there is time for a join's full copy. Newcomers, who are null, share one allowance. */
  public boolean allowsCopy(@Nullable Member member) {
    return (member == null ? newcomers : allowances.of(member))
        .take((double) stepsOfACopy(), tickedMs);
  }

  private long stepsOfACopy() {
    return Math.max(0, memory.estimate() - bytesOutOfView.getAsLong())
        / Cost.BYTES_WRITTEN_IN_A_STEP;
  }

  private void spend(Member member, long steps) {
    if (!allowances.of(member).take((double) steps, tickedMs)) {
      throw Refusal.overLimit("the work that one player may cause in a second");
    }
  }
}
