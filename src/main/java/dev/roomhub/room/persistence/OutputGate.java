package dev.roomhub.room.persistence;

/**
 * Holds back what a failover must not undo once a page has been told of it. Such a change gets a
 * {@link #stamp}, and word of it goes out only when that stamp {@link #passes}: when a checkpoint
 * with the change has its backup. In a room that is not durable every stamp passes at once.
 */
public final class OutputGate {
  /** The stamp of what need not wait. */
  public static final long NO_WAIT = 0;

  private final boolean durable;
  private long latest;
  private long latestUrgent;
  private long checkpointed;

  public OutputGate(boolean durable) {
    this.durable = durable;
  }

  /** Stamps what has just changed, and calls for a checkpoint within a frame. Stamps only rise. */
  public long stamp() {
    return ++latest;
  }

  /** The same with a checkpoint at once, for what is too rare to be worth batching. */
  public long stampUrgently() {
    latestUrgent = stamp();
    return latestUrgent;
  }

  public boolean passes(long stamp) {
    return stamp <= highestPassing();
  }

  public long highestPassing() {
    return durable ? checkpointed : latest;
  }

  /** The stamp that covers every change so far. */
  public long latest() {
    return latest;
  }

  boolean holdsAny() {
    return !passes(latest);
  }

  boolean holdsUrgent() {
    return !passes(latestUrgent);
  }

  void openUpTo(long stamp) {
    checkpointed = stamp;
  }
}
