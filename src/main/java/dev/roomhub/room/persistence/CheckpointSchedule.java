package dev.roomhub.room.persistence;

/**
 * When a room writes a checkpoint: one at a time for what the {@link OutputGate} holds back, and a
 * routine one, for which nothing waits, for any other change.
 */
public final class CheckpointSchedule {
  private final boolean durable;
  private final OutputGate gate;
  private boolean inFlight;
  private long stampInFlight;
  private boolean begunThisFrame;
  private boolean dirty;
  private double takenAt;

  public CheckpointSchedule(boolean durable, OutputGate gate) {
    this.durable = durable;
    this.gate = gate;
  }

  /** The last checkpoint is out of date. */
  public void markDirty() {
    dirty = true;
  }

  public void newFrame() {
    begunThisFrame = false;
  }

  /** Whether the gate needs a checkpoint now; it counts as begun. */
  public boolean beginIfDue(double now) {
    if (inFlight || !(gate.holdsUrgent() || (gate.holdsAny() && !begunThisFrame))) {
      return false;
    }
    inFlight = true;
    stampInFlight = gate.latest();
    begunThisFrame = true;
    taken(now);
    return true;
  }

  /** The one that was begun has its backup. */
  public void complete() {
    inFlight = false;
    gate.openUpTo(stampInFlight);
  }

  /** The age of the last checkpoint, or 0 while that holds everything. */
  public double ageMs(double now) {
    return durable && dirty ? now - takenAt : 0;
  }

  /** A checkpoint of either kind has been taken. */
  public void taken(double now) {
    takenAt = now;
    dirty = false;
  }
}
