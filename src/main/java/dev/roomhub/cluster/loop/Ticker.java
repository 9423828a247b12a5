package dev.roomhub.cluster.loop;

import dev.roomhub.telemetry.Counters;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Ticks the rooms of an event loop, each at its own frame period. Rooms with the same period share
 * one timer, which runs their {@link Phases} in turn.
 */
public final class Ticker {
  /** What is ticked once a frame. */
  public interface Ticked {
    /** Returns false when it wants no more ticks. */
    boolean tick();
  }

  /** The loop's clock and its timers, in nanoseconds. */
  interface Timer {
    long now();

    void runAt(long nanos, Runnable work);
  }

  private final Timer timer;
  private final Counters counters;

  /** There are only a few periods, so one that has no rooms any more stays. */
  private final List<Schedule> schedules = new ArrayList<>();

  public Ticker(Context context, Counters counters) {
    this(new NettyTimer((ContextInternal) context), counters);
  }

  Ticker(Timer timer, Counters counters) {
    this.timer = timer;
    this.counters = counters;
  }

  public void add(double frameMs, Ticked room) {
    scheduleFor(Math.round(frameMs * 1e6)).add(room);
  }

  long nanosToNextTick(long now) {
    long soonest = Long.MAX_VALUE;
    for (Schedule schedule : schedules) {
      soonest = Math.min(soonest, schedule.nanosToNextTick(now));
    }
    return soonest;
  }

  private Schedule scheduleFor(long frameNanos) {
    for (Schedule schedule : schedules) {
      if (schedule.frameNanos == frameNanos) {
        return schedule;
      }
    }
    Schedule schedule = new Schedule(frameNanos);
    schedules.add(schedule);
    return schedule;
  }

  /** The rooms of one frame period. */
  private final class Schedule implements Runnable {
    private final long frameNanos;
    private final Phases phases = new Phases();
    private long dueAt;

    Schedule(long frameNanos) {
      this.frameNanos = frameNanos;
    }

    void add(Ticked room) {
      boolean resting = phases.isEmpty();
      phases.add(room);
      if (resting) {
        dueAt = timer.now();
        timer.runAt(dueAt, this);
      }
    }

    long nanosToNextTick(long now) {
      return phases.isEmpty() ? Long.MAX_VALUE : dueAt - now;
    }

    @Override
    public void run() {
      long now = timer.now();
      // After a stall each room gets one tick, not all that it missed.
      long skipped = Math.max(0, now - dueAt) / frameNanos * frameNanos;
      dueAt += skipped;
      try {
        while (now - dueAt >= 0) {
          long lateMicros = TimeUnit.NANOSECONDS.toMicros(timer.now() - dueAt + skipped);
          dueAt += frameNanos / phases.count();
          int ticked = phases.tickNext();
          counters.ticks.add(ticked);
          counters.tickLateMicros.add(ticked * lateMicros);
        }
      } finally {
        if (!phases.isEmpty()) {
          timer.runAt(dueAt, this);
        }
      }
    }
  }

  /** It costs less than the one that Vert.x has for parts of a millisecond. */
  private record NettyTimer(ContextInternal context) implements Timer {
    @Override
    public long now() {
      return System.nanoTime();
    }

    @Override
    public void runAt(long nanos, Runnable work) {
      Runnable run = () -> context.dispatch(work);
      var unused = context.nettyEventLoop().schedule(run, nanos - now(), TimeUnit.NANOSECONDS);
    }
  }
}
