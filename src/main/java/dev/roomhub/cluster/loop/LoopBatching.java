package dev.roomhub.cluster.loop;

import io.vertx.core.Context;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets a busy event loop gather messages. Waking for each one costs more than handling it, so while
 * they come thick and fast the loop rests between two rounds, and each round finds many. A quiet
 * loop never rests, and neither does one that has more work than fits in a round. No rest delays a
 * tick, but what comes from another loop or node waits for the next round.
 */
public final class LoopBatching {
  private static final long BUSY_MESSAGES_A_SECOND = 1_000;
  private static final long MESSAGES_IN_A_ROUND = 100;
  private static final long SHORTEST_ROUND_NANOS = 2_500_000;

  /** A bound on delay, whatever the frame period: the ticks of faster rooms cut a rest shorter. */
  private static final long LONGEST_ROUND_NANOS = 12_500_000;

  private final Ticker ticker;
  private final RoundEnd rest;
  private final long longestRoundNanos;
  private long messages;
  private long roundNanos;
  private long roundBegan = System.nanoTime();

  /** The more {@code loops} a node has, the more of its messages wait for two rests. */
  public LoopBatching(Context context, Ticker ticker, int loops) {
    this.ticker = ticker;
    longestRoundNanos = LONGEST_ROUND_NANOS / loops;
    RoundEnd last = new RoundEnd(context, this::rest);
    // Asking only at the round's end puts the rest behind all else, such as the relay's flush.
    rest = new RoundEnd(context, last::ask);
  }

  public void heardMessage() {
    messages++;
    if (roundNanos > 0) {
      rest.ask();
    }
  }

  /** Judges the time since the last call. */
  public void review(long elapsedMs) {
    roundNanos = roundNanosAt(messages * 1000 / Math.max(1, elapsedMs));
    messages = 0;
  }

  private long roundNanosAt(long messagesASecond) {
    if (messagesASecond <= BUSY_MESSAGES_A_SECOND) {
      return 0;
    }
    long untilFull = TimeUnit.SECONDS.toNanos(MESSAGES_IN_A_ROUND) / messagesASecond;
    return Math.max(SHORTEST_ROUND_NANOS, Math.min(longestRoundNanos, untilFull));
  }

  private void rest() {
    long now = System.nanoTime();
    long left = roundBegan + roundNanos - now;
    long toTick = ticker.nanosToNextTick(now);
    // Waking shortly before a tick would make two rounds of one.
    LockSupport.parkNanos(toTick < left + roundNanos / 4 ? toTick : left);
    roundBegan = System.nanoTime();
  }
}
