package dev.roomhub.gateway;

import dev.roomhub.cluster.Lane;
import io.netty.channel.SingleThreadEventLoop;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;
import java.util.concurrent.locks.LockSupport;

/**
 * Lets a busy event loop gather messages. Waking for each one costs more than handling it, so while
 * they come thick and fast the loop rests between two rounds, and each round finds many. A quiet
 * loop never rests, and neither does one that has more work than fits in a round. No rest delays a
 * frame.
 */
final class Naps {
  private static final long ROUND_NANOS = 2_500_000;

  /** At this rate a round gathers a few messages. */
  private static final long BUSY_MESSAGES_A_SECOND = 1_000;

  private final SingleThreadEventLoop loop;
  private final Lane lane;
  private final Runnable nap = this::nap;
  private long messages;
  private boolean busy;
  private boolean napIsDue;
  private long roundBegan;

  Naps(Context context, Lane lane) {
    this.lane = lane;
    roundBegan = System.nanoTime();
    loop = (SingleThreadEventLoop) ((ContextInternal) context).nettyEventLoop();
  }

  void heardMessage() {
    messages++;
    if (busy && !napIsDue) {
      napIsDue = true;
      loop.executeAfterEventLoopIteration(nap);
    }
  }

  /** Judges the time since the last call. */
  void review(long elapsedMs) {
    busy = messages * 1000 > BUSY_MESSAGES_A_SECOND * elapsedMs;
    messages = 0;
  }

  private void nap() {
    napIsDue = false;
    long now = System.nanoTime();
    LockSupport.parkNanos(Math.min(roundBegan + ROUND_NANOS - now, lane.nanosToNextTick(now)));
    roundBegan = System.nanoTime();
  }
}
