package dev.roomhub.cluster.loop;

import io.vertx.core.Context;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets a busy event loop gather messages. Waking for each one costs more than handling it, so while
 * they come thick and fast the loop rests between two rounds, and each round finds many. A quiet
 * loop never rests, and neither does one that has more work than fits in a round. No rest delays a
 * tick.
 */
public final class Naps {
  private static final long BUSY_MESSAGES_A_SECOND = 1_000;
  private static final long MESSAGES_IN_A_ROUND = 100;
  private static final long SHORTEST_ROUND_NANOS = 2_500_000;
  private static final long LONGEST_ROUND_NANOS = 10_000_000;

  private final Ticker ticker;
  private final RoundEnd nap;
  private long messages;
  private long roundNanos;
  private long roundBegan = System.nanoTime();

  public Naps(Context context, Ticker ticker) {
    this.ticker = ticker;
    // Asking again at the round's end puts the nap behind the rest, such as the relay's flush.
    nap = new RoundEnd(context, new RoundEnd(context, this::nap)::ask);
  }

  public void heardMessage() {
    messages++;
    if (roundNanos > 0) {
      nap.ask();
    }
  }

  /** Judges the time since the last call. */
  public void review(long elapsedMs) {
    roundNanos = roundNanos(messages * 1000 / Math.max(1, elapsedMs));
    messages = 0;
  }

  /** Lengths double, so that rounds stay in step with the ticker's phases. */
  static long roundNanos(long messagesASecond) {
    if (messagesASecond <= BUSY_MESSAGES_A_SECOND) {
      return 0;
    }
    long untilFull = TimeUnit.SECONDS.toNanos(MESSAGES_IN_A_ROUND) / messagesASecond;
    long round = SHORTEST_ROUND_NANOS;
    while (2 * round <= Math.min(untilFull, LONGEST_ROUND_NANOS)) {
      round *= 2;
    }
    return round;
  }

  private void nap() {
    long now = System.nanoTime();
    LockSupport.parkNanos(Math.min(roundBegan + roundNanos - now, ticker.nanosToNextTick(now)));
    roundBegan = System.nanoTime();
  }
}
