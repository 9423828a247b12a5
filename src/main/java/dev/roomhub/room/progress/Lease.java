package dev.roomhub.room.progress;

import dev.roomhub.progress.Sync;
import org.jspecify.annotations.Nullable;

/**
 * One room's side of the right to spend from one profile. The database gives it to one room at a
 * time. That room keeps it until its player has left or another room asks, and gives it up only
 * together with all that it has spent.
 */
final class Lease {
  /** As the referee is told it. */
  enum Prospect {
    HELD,
    ELSEWHERE,
    UNREACHABLE
  }

  private enum State {
    NOT_HELD,
    HELD,
    /** The referee spends no more, and the database is told once a checkpoint says so. */
    RELEASING
  }

  private static final double NEVER = Double.POSITIVE_INFINITY;
  private static final double ASK_MS = 40;

  /** How often a room that does not need it looks at the profile, and whether it is free. */
  private static final double LOOK_MS = 500;

  /** After a release, for whoever asked to take it. Longer than the slowest room's frame. */
  private static final double REST_MS = 150;

  /** A holder that is silent for this long is gone: a failover takes less. */
  private static final double SEIZE_MS = 6_000;

  private static final double GIVE_UP_MS = 8_000;
  private static final double FORGET_MS = 9_000;

  private final Journal journal;
  private State state = State.NOT_HELD;
  private long grants;
  private boolean isWantedElsewhere;
  private double wantedAt = NEVER;
  private double askingSince = NEVER;
  private double answeredAt = -NEVER;
  private double restsUntil = -NEVER;
  private double keptUntil = -NEVER;
  private long releaseMark;

  Lease(Journal journal, boolean held) {
    this.journal = journal;
    state = held ? State.HELD : State.NOT_HELD;
  }

  boolean isHeld() {
    return state == State.HELD;
  }

  /** The database has, or may have, this room as its holder. */
  boolean isTaken() {
    return state != State.NOT_HELD;
  }

  /** How often it has come here. */
  long grants() {
    return grants;
  }

  Prospect prospect(boolean databaseStalls, double now) {
    if (isHeld()) {
      return Prospect.HELD;
    }
    return databaseStalls || now - wantedAt > GIVE_UP_MS
        ? Prospect.UNREACHABLE
        : Prospect.ELSEWHERE;
  }

  void want(double now) {
    if (!isHeld()) {
      wantedAt = Math.min(wantedAt, now);
      askingSince = Math.min(askingSince, now);
    }
  }

  void wantedElsewhere() {
    isWantedElsewhere = isHeld();
  }

  /** It is not given up before then. */
  void keepUntil(double time) {
    keptUntil = Math.max(keptUntil, time);
  }

  /** Call it only while the referee cannot be spending. */
  void releaseIfDue(boolean isInUse, double now) {
    if (isHeld() && (isWantedElsewhere || !isInUse) && now >= keptUntil) {
      state = State.RELEASING;
      releaseMark = journal.mark();
    }
  }

  /** What the database is to do about it now, if anything. */
  Sync.@Nullable Lease request(boolean isInUse, double now) {
    if (now - wantedAt > FORGET_MS) {
      stopWanting();
    }
    if (isTaken()) {
      return state == State.RELEASING && journal.hasReleased(releaseMark)
          ? Sync.Lease.RELEASE
          : null;
    }
    if (now < restsUntil) {
      return null;
    }
    if (wantedAt == NEVER) {
      return isInUse && now - answeredAt >= LOOK_MS ? Sync.Lease.TAKE_IF_FREE : null;
    }
    if (now - answeredAt < ASK_MS) {
      return null;
    }
    return now - askingSince > SEIZE_MS ? Sync.Lease.SEIZE : Sync.Lease.ASK;
  }

  void answered(boolean held, double now) {
    answeredAt = now;
    if (!held) {
      restsUntil = state == State.RELEASING ? now + REST_MS : restsUntil;
      state = State.NOT_HELD;
    } else if (state == State.NOT_HELD) {
      state = State.HELD;
      grants++;
      isWantedElsewhere = false;
      keepUntil(now + ASK_MS);
      stopWanting();
    }
  }

  /** The holder could not have answered meanwhile either, so its time begins again. */
  void databaseFailed() {
    askingSince = NEVER;
  }

  /** The database has answered, whatever it was asked. */
  void databaseAnswered(double now) {
    askingSince = wantedAt == NEVER ? NEVER : Math.min(askingSince, now);
  }

  private void stopWanting() {
    wantedAt = NEVER;
    askingSince = NEVER;
  }
}
