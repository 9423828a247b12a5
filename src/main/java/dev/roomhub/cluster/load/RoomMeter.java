package dev.roomhub.cluster.load;

import java.util.concurrent.atomic.AtomicLong;

/** What one room costs, and whether that is all that it is going to cost. */
public final class RoomMeter {
  /** Long enough for a {@link SmoothedReading} to have two whole samples of it. */
  private static final long SHOWN_MS = 900;

  /** A lobby that is going to start at once has done so by then. */
  private static final long FRESH_MS = 2_000;

  private static final int CROWDED_DELAY = 4;
  private static final long LONE_HOPE_MS = 30_000;
  private static final long COMPANY_HOPE_MS = 120_000;

  private enum Activity {
    LOBBY,
    COUNTDOWN,
    PLAY
  }

  enum Stage {
    /** A lobby that has just opened or grown. */
    FRESH,
    /** A match whose cost has yet to show, since it has just begun or grown. */
    STARTING,
    PLAYING,
    /** A lobby of several. */
    GATHERED,
    /** A lobby of one. */
    LONE,
    /** A lobby that has waited so long that nothing is kept for it. */
    DORMANT
  }

  private final AtomicLong rulesNanos = new AtomicLong();
  private final Kind kind;
  private volatile long loopNanos;
  private volatile int players;
  private volatile Activity activity = Activity.LOBBY;

  // The reader's alone.
  private final SmoothedReading loop = new SmoothedReading();
  private final SmoothedReading rules = new SmoothedReading();
  private long loopNanosRead;
  private int mostPlayers = -1;
  private Activity activityRead = Activity.LOBBY;
  private long steadyMs;
  private long lobbyMs;
  private boolean hasStarted;

  public RoomMeter(Kind kind) {
    this.kind = kind;
  }

  /** Only the room's loop may call. */
  @SuppressWarnings("NonAtomicVolatileUpdate")
  public void worked(long nanos) {
    loopNanos += nanos;
  }

  /** Any thread may call. */
  public void rulesWorked(long nanos) {
    rulesNanos.addAndGet(nanos);
  }

  /** {@code msToPlay} is infinite while no match is on. */
  public void see(int players, double msToPlay) {
    this.players = players;
    if (Double.isInfinite(msToPlay)) {
      activity = Activity.LOBBY;
    } else {
      activity = msToPlay > 0 ? Activity.COUNTDOWN : Activity.PLAY;
    }
  }

  Kind kind() {
    return kind;
  }

  /**
   * Takes in the time since the last call. On a {@code crowded} node players are slow to gather.
   */
  void read(long elapsedMs, boolean crowded) {
    long worked = loopNanos;
    loop.add(Math.min(1, (worked - loopNanosRead) / 1e6 / elapsedMs));
    loopNanosRead = worked;
    rules.add(Math.min(1, rulesNanos.getAndSet(0) / 1e6 / elapsedMs));
    Activity now = activity;
    long agedMs = crowded && now == Activity.LOBBY ? elapsedMs / CROWDED_DELAY : elapsedMs;
    steadyMs = players > mostPlayers || now != activityRead ? 0 : steadyMs + agedMs;
    hasStarted |= now != Activity.LOBBY;
    lobbyMs += hasStarted ? 0 : agedMs;
    mostPlayers = Math.max(mostPlayers, players);
    activityRead = now;
  }

  /** The part of its loop's time that is spent in the room itself, without its sockets. */
  double loop() {
    return loop.value();
  }

  /** The part of its referee's time. */
  double rules() {
    return rules.value();
  }

  /** How long it waited for its first match, or has so far. */
  long lobbyMs() {
    return lobbyMs;
  }

  Stage stage() {
    if (activityRead != Activity.LOBBY) {
      return activityRead == Activity.PLAY && steadyMs >= SHOWN_MS ? Stage.PLAYING : Stage.STARTING;
    }
    if (steadyMs < FRESH_MS) {
      return Stage.FRESH;
    }
    if (players > 1) {
      return steadyMs < COMPANY_HOPE_MS ? Stage.GATHERED : Stage.DORMANT;
    }
    return steadyMs < LONE_HOPE_MS ? Stage.LONE : Stage.DORMANT;
  }
}
