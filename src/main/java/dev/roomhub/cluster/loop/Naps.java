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
  private static final long LONGEST_ROUND_NANOS = 12_500_000;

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

  private static long roundNanos(long messagesASecond) {
    if (messagesASecond <= BUSY_MESSAGES_A_SECOND) {
      return 0;
    }
    long untilFull = TimeUnit.SECONDS.toNanos(MESSAGES_IN_A_ROUND) / messagesASecond;
    return Math.max(SHORTEST_ROUND_NANOS, Math.min(LONGEST_ROUND_NANOS, untilFull));
  }

  private void nap() {
    long now = System.nanoTime();
    long rest = roundBegan + roundNanos - now;
    long toTick = ticker.nanosToNextTick(now);
    // Waking shortly before a tick would make two rounds of one.
    LockSupport.parkNanos(toTick < rest + roundNanos / 4 ? toTick : rest);
    roundBegan = System.nanoTime();
  }
}
