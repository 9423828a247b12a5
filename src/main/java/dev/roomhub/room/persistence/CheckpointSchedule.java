package dev.roomhub.room.persistence;

/**
 * When a room writes a checkpoint: one at a time for what the {@link OutputGate} holds back, and a
 * routine one, for which nothing waits, for any other change.
 */
public final class CheckpointSchedule {
  /** Under the 2 s by which a host's own writes may fall back when it dies with the node. */
  private static final double ROUTINE_MS = 1_800;

  /** A referee always dies with the node, and its writes may fall back by half a second. */
  private static final double REFEREE_MS = 400;

  /** A crowd always has a removal or a join waiting, so its snapshots are paced by their size. */
  private static final double CROWD_BYTES_A_MS = 10_000;

  private final boolean durable;
  private final OutputGate gate;
  private boolean inFlight;
  private long stampInFlight;
  private boolean begunThisFrame;
  private double dueAtAgeMs = Double.POSITIVE_INFINITY;
  private double takenAt;
  private double restsUntil = Double.NEGATIVE_INFINITY;

  public CheckpointSchedule(boolean durable, OutputGate gate) {
    this.durable = durable;
    this.gate = gate;
  }

  /** The last checkpoint is out of date. */
  public void markDirty() {
    dueAtAgeMs = Math.min(dueAtAgeMs, ROUTINE_MS);
  }

  public void refereeWrote() {
    dueAtAgeMs = REFEREE_MS;
  }

  public void newFrame() {
    begunThisFrame = false;
  }

  /** Whether the gate needs a checkpoint. */
  public boolean isDue(double now) {
    return !inFlight && now >= restsUntil && (isUrgent() || (gate.holdsAny() && !begunThisFrame));
  }

  public boolean isUrgent() {
    return gate.holdsUrgent();
  }

  /** A checkpoint is being taken. Returns whether it is one that the gate needs. */
  public boolean begin(double now) {
    takenAt = now;
    dueAtAgeMs = Double.POSITIVE_INFINITY;
    if (!isDue(now)) {
      return false;
    }
    inFlight = true;
    stampInFlight = gate.latest();
    begunThisFrame = true;
    return true;
  }

  /** The one that was begun is of a crowded world, and took that many bytes to encode. */
  public void restAfter(int bytes, double frameMs) {
    restsUntil = takenAt + Math.max(frameMs / 2, bytes / CROWD_BYTES_A_MS);
  }

  /** The one that was begun has its backup. */
  public void complete() {
    inFlight = false;
    gate.openUpTo(stampInFlight);
  }

  /** 0 while the last checkpoint holds everything; at 1 a routine one is due. */
  public double staleness(double now) {
    return durable ? (now - takenAt) / dueAtAgeMs : 0;
  }
}
