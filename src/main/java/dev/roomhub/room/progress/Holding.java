package dev.roomhub.room.progress;

import dev.roomhub.progress.Sync;
import dev.roomhub.state.ObjectValue;
import org.jspecify.annotations.Nullable;

/** One person's profile, as a room has it. */
final class Holding {
  /** Once the profile has been read, nothing waits longer than this for its lease. */
  private static final double LEASE_WAIT_MS = 250;

  private static final double READ_WAIT_MS = 4_000;

  /** How long the rules stand still for a lease that they need outside an action. */
  private static final double PAUSE_MS = 2_000;

  /** After that pause, they do without the lease for this long. */
  private static final double DO_WITHOUT_MS = 10_000;

  /** Time for the rules to begin again and get to where they were. */
  private static final double REPEAT_MS = 600;

  private final Lease lease;

  /** As the database had it last; null until it has been read. */
  private @Nullable ObjectValue stored;

  /** That with the journal's changes. */
  private @Nullable ObjectValue current;

  private boolean isInUse;
  private boolean isChecked;
  private boolean hasChanged;
  private double readyAt;
  private double neededAt;
  private double pausedAt = Double.NEGATIVE_INFINITY;

  Holding(Lease lease, @Nullable ObjectValue stored, double now) {
    this.lease = lease;
    this.stored = stored;
    current = stored;
    check(now);
  }

  Lease lease() {
    return lease;
  }

  @Nullable ObjectValue stored() {
    return stored;
  }

  @Nullable ObjectValue current() {
    return current;
  }

  boolean isInUse() {
    return isInUse;
  }

  /** A leaver's copy is not kept fresh, so it is checked when they come back. */
  void setInUse(boolean on, double now) {
    if (on && !isInUse && !lease.isHeld()) {
      check(now);
      lease.want(now);
    }
    isInUse = on;
  }

  /** Whether rules that may read it need wait no longer. */
  boolean isReady(double now) {
    return now >= readyAt && now - pausedAt >= PAUSE_MS;
  }

  /** The rules are to stand still until the lease is here. False if that has just been in vain. */
  boolean pauseForLease(double now) {
    if (now - pausedAt < DO_WITHOUT_MS) {
      return false;
    }
    pausedAt = lease.isHeld() ? pausedAt : now;
    lease.want(now);
    lease.keepUntil(now + REPEAT_MS);
    return true;
  }

  Sync.@Nullable Lease request(double now) {
    Sync.Lease request = lease.request(isInUse, now);
    return request == null && !isChecked ? Sync.Lease.TAKE_IF_FREE : request;
  }

  /** A first read may be older than a sync, and may have some of the journal in it. */
  void read(@Nullable ObjectValue profile, double now) {
    if (profile == null) {
      readyAt = Math.min(readyAt, now);
    } else if (stored == null && !hasChanged) {
      stored = profile;
      current = profile;
      readyAt = Math.min(readyAt, neededAt + LEASE_WAIT_MS);
    }
  }

  void synced(ObjectValue profile, boolean held, double now) {
    stored = profile;
    isChecked = true;
    readyAt = Math.min(readyAt, now);
    lease.answered(held, now);
    if (lease.isHeld() && now - pausedAt < DO_WITHOUT_MS) {
      pausedAt = Double.NEGATIVE_INFINITY;
      lease.keepUntil(now + REPEAT_MS);
    }
  }

  /** Back to what is stored, for the journal's changes to be made again. */
  void reset() {
    current = stored;
  }

  void change(ObjectValue changed) {
    current = changed;
  }

  /** The journal has a change to it, though it has not been read. */
  void changeUnseen() {
    hasChanged = true;
  }

  private void check(double now) {
    isChecked = false;
    neededAt = now;
    readyAt = now + (stored == null ? READ_WAIT_MS : LEASE_WAIT_MS);
  }
}
