package dev.roomhub.cluster.loop;

import dev.roomhub.room.Room;
import dev.roomhub.telemetry.Counters;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;
import java.util.concurrent.TimeUnit;

/** One timer for all the rooms of an event loop. It runs their {@link Phases} in turn. */
public final class Ticker {
  /** What is ticked once a frame. */
  public interface Ticked {
    /** Returns false when it wants no more ticks. */
    boolean tick();
  }

  private static final long FRAME_NANOS = TimeUnit.MILLISECONDS.toNanos(Room.FRAME_MS);

  private final ContextInternal context;
  private final Counters counters;
  private final Phases phases = new Phases();
  private long dueAt;

  public Ticker(Context context, Counters counters) {
    this.context = (ContextInternal) context;
    this.counters = counters;
  }

  public void add(Ticked room) {
    boolean resting = phases.isEmpty();
    phases.add(room);
    if (resting) {
      dueAt = System.nanoTime();
      awaitNextPhase();
    }
  }

  long nanosToNextTick(long now) {
    return phases.isEmpty() ? Long.MAX_VALUE : dueAt - now;
  }

  /** Netty's timer, which costs less than the one that Vert.x has for parts of a millisecond. */
  private void awaitNextPhase() {
    Runnable run = () -> context.dispatch(this::run);
    var unused =
        context.nettyEventLoop().schedule(run, dueAt - System.nanoTime(), TimeUnit.NANOSECONDS);
  }

  private void run() {
    long now = System.nanoTime();
    // After a stall each room gets one tick, not all that it missed.
    long skipped = Math.max(0, now - dueAt) / FRAME_NANOS * FRAME_NANOS;
    dueAt += skipped;
    try {
      while (now - dueAt >= 0) {
        long lateMicros = TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - dueAt + skipped);
        dueAt += FRAME_NANOS / phases.count();
        int ticked = phases.tickNext();
        counters.ticks.add(ticked);
        counters.tickLateMicros.add(ticked * lateMicros);
      }
    } finally {
      if (!phases.isEmpty()) {
        awaitNextPhase();
      }
    }
  }
}
