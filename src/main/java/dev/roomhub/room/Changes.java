package dev.roomhub.room;

/**
 * Knows what has changed in a room, and so when a checkpoint is due and what may be told to pages.
 * In a room that is not durable every change counts as kept at once.
 */
final class Changes {
  private final boolean durable;
  private long version;
  private long lastEvent;
  private long lastArrival;
  private long kept;
  private long beingKept;
  private boolean inFlight;
  private boolean checkpointedThisFrame;
  private boolean unkept;
  private double checkpointedAt;
  private boolean newsIsUrgent;
  private boolean hasNews;

  Changes(boolean durable) {
    this.durable = durable;
  }

  /** Something changed that the next routine checkpoint will do for. */
  void state() {
    unkept = true;
  }

  /** Something changed that pages see in the room message, and that can wait for the next frame. */
  void news() {
    hasNews = true;
    unkept = true;
  }

  /** A page is waiting to be told where things stand. */
  void urgentNews() {
    news();
    newsIsUrgent = true;
  }

  /** A leave, start, result or host change: there is no room message until it is kept. */
  void event() {
    urgentNews();
    lastEvent = ++version;
  }

  /** A page has joined. Only its welcome waits, for the version that this returns. */
  long arrival() {
    news();
    newsIsUrgent |= !durable;
    lastArrival = ++version;
    return lastArrival;
  }

  /** Something changed that must be kept soon. Returns the version that holds it. */
  long mustKeep() {
    return ++version;
  }

  long version() {
    return version;
  }

  long keptVersion() {
    return durable ? kept : version;
  }

  boolean holdsNews() {
    return keptVersion() < lastEvent;
  }

  /** Urgent news has yet to be told. */
  boolean owesNews() {
    return newsIsUrgent;
  }

  /** Whether pages should be told now; it counts as done. */
  boolean takeNews(boolean atTick) {
    boolean due = newsIsUrgent || (atTick && hasNews);
    if (due) {
      newsIsUrgent = false;
      hasNews = false;
    }
    return due;
  }

  void newFrame() {
    checkpointedThisFrame = false;
  }

  /** Whether a checkpoint should be taken now; it counts as begun. */
  boolean beginCheckpoint(double now) {
    boolean needed =
        holdsNews() || kept < lastArrival || (kept < version && !checkpointedThisFrame);
    if (!durable || inFlight || !needed) {
      return false;
    }
    inFlight = true;
    beingKept = version;
    checkpointedThisFrame = true;
    snapshotTaken(now);
    return true;
  }

  /** The age of the last checkpoint, or 0 while that holds everything. */
  double unkeptMs(double now) {
    return durable && unkept ? now - checkpointedAt : 0;
  }

  void snapshotTaken(double now) {
    checkpointedAt = now;
    unkept = false;
  }

  void checkpointed() {
    inFlight = false;
    newsIsUrgent |= kept < lastArrival;
    kept = beingKept;
  }
}
