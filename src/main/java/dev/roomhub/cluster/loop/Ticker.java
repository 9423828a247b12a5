package dev.roomhub.cluster.loop;

import dev.roomhub.room.Room;
import dev.roomhub.telemetry.Counters;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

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
  private @Nullable Future<?> timer;
  private long stepNanos;
  private long dueAt;

  public Ticker(Context context, Counters counters) {
    this.context = (ContextInternal) context;
    this.counters = counters;
  }

  public void add(Ticked room) {
    phases.add(room);
    if (timer == null) {
      dueAt = System.nanoTime();
      setTimer();
    }
  }

  long nanosToNextTick(long now) {
    return timer == null ? Long.MAX_VALUE : dueAt - now;
  }

  private void run() {
    long now = System.nanoTime();
    // After a stall each room gets one tick, not all that it missed.
    long skipped = Math.max(0, now - dueAt) / FRAME_NANOS * FRAME_NANOS;
    dueAt += skipped;
    while (timer != null && now - dueAt >= 0) {
      long lateMicros = TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - dueAt + skipped);
      int ticked = phases.tickNext();
      counters.ticks.add(ticked);
      counters.tickLateMicros.add(ticked * lateMicros);
      dueAt += stepNanos;
      if (phases.isEmpty() || stepNanos != FRAME_NANOS / phases.count()) {
        timer.cancel(false);
        setTimer();
      }
    }
  }

  /** Netty's, since Vert.x's repeat only in whole milliseconds. */
  private void setTimer() {
    stepNanos = FRAME_NANOS / phases.count();
    long delay = Math.max(0, dueAt - System.nanoTime());
    Runnable run = this::run;
    timer =
        phases.isEmpty()
            ? null
            : context
                .nettyEventLoop()
                .scheduleAtFixedRate(
                    () -> context.dispatch(run), delay, stepNanos, TimeUnit.NANOSECONDS);
  }
}
