package dev.roomhub.room.progress;

import dev.roomhub.progress.Sync;
import dev.roomhub.state.ObjectValue;
import org.jspecify.annotations.Nullable;

/** One person's profile, as a room has it. */
final class Holding {
  private static final double READ_WAIT_MS = 4_000;

  /** Once the profile has been read, how long its lease is waited for. */
  private static final double LEASE_WAIT_MS = 1_000;

  /** The same when the lease is known to be elsewhere, or is only to be confirmed after a move. */
  private static final double HAND_OVER_MS = 300;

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
  private double doesWithoutUntil = Double.NEGATIVE_INFINITY;

  Holding(Lease lease, double now) {
    this.lease = lease;
    check(now);
  }

  /** From a snapshot. The match has waited for its move already, so it waits less for this. */
  static Holding restored(Lease lease, @Nullable ObjectValue stored, double now) {
    Holding holding = new Holding(lease, now);
    holding.stored = stored;
    holding.current = stored;
    holding.isInUse = true;
    holding.readyAt = now + (stored == null ? LEASE_WAIT_MS : HAND_OVER_MS);
    return holding;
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
    return now >= readyAt;
  }

  void doWithoutLeaseUntil(double time) {
    doesWithoutUntil = time;
  }

  boolean doesWithoutLease(double now) {
    return now < doesWithoutUntil;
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
    readyAt = Math.min(readyAt, held ? now : now + HAND_OVER_MS);
    doesWithoutUntil = held ? now : doesWithoutUntil;
    lease.answered(held, now);
  }

  /** What has been read will have to do. */
  void databaseFailed(double now) {
    readyAt = stored == null ? readyAt : Math.min(readyAt, now);
    lease.databaseFailed();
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
