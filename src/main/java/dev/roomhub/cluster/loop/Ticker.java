package dev.roomhub.cluster.loop;

import dev.roomhub.room.Room;
import dev.roomhub.telemetry.Counters;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * One timer for all the rooms of an event loop. Rooms are spread over the phases of a frame, so
 * that no socket waits behind all the others, but over few phases while they are few, since the
 * loop wakes for each phase in use.
 */
public final class Ticker {
  /** What is ticked once a frame. */
  public interface Ticked {
    /** Returns false when it wants no more ticks. */
    boolean tick();
  }

  private static final int PHASES = 20;
  private static final long FRAME_NANOS = TimeUnit.MILLISECONDS.toNanos(Room.FRAME_MS);
  private static final long PHASE_NANOS = FRAME_NANOS / PHASES;

  /** At first only every fourth phase is used, then every second, and then all. */
  private static final int WIDEST_STRIDE = 4;

  private static final int ROOMS_IN_A_PHASE = 10;

  private final Vertx vertx;
  private final Counters counters;
  private final List<List<Ticked>> phases = new ArrayList<>();
  private int rooms;
  private long dueAt;
  private int phase;

  public Ticker(Vertx vertx, Counters counters) {
    this.vertx = vertx;
    this.counters = counters;
    for (int i = 0; i < PHASES; i++) {
      phases.add(new ArrayList<>());
    }
  }

  public void add(Ticked room) {
    int stride = WIDEST_STRIDE;
    while (stride > 1 && rooms >= ROOMS_IN_A_PHASE * PHASES / stride) {
      stride /= 2;
    }
    int emptiest = 0;
    for (int i = stride; i < PHASES; i += stride) {
      emptiest = phases.get(i).size() < phases.get(emptiest).size() ? i : emptiest;
    }
    phases.get(emptiest).add(room);
    if (rooms++ == 0) {
      phase = emptiest;
      dueAt = System.nanoTime() + PHASE_NANOS;
      awaitNextPhase();
    }
  }

  long nanosToNextTick(long now) {
    return rooms == 0 ? Long.MAX_VALUE : dueAt - now;
  }

  private void awaitNextPhase() {
    while (phases.get(phase).isEmpty()) {
      advance();
    }
    long delay = Math.max(1, dueAt - System.nanoTime());
    vertx.timer(delay, TimeUnit.NANOSECONDS).onSuccess(due -> run());
  }

  private void advance() {
    phase = (phase + 1) % PHASES;
    dueAt += PHASE_NANOS;
  }

  private void run() {
    long now = System.nanoTime();
    // After a stall each room gets one tick, not all that it missed.
    long skipped = Math.max(0, now - dueAt) / FRAME_NANOS * FRAME_NANOS;
    try {
      for (dueAt += skipped; now - dueAt >= 0; advance()) {
        tick(phases.get(phase), System.nanoTime() - dueAt + skipped);
      }
    } finally {
      if (rooms > 0) {
        awaitNextPhase();
      }
    }
  }

  private void tick(List<Ticked> due, long lateNanos) {
    int before = due.size();
    due.removeIf(room -> !room.tick());
    rooms -= before - due.size();
    counters.ticks.add(before);
    counters.tickLateMicros.add(before * TimeUnit.NANOSECONDS.toMicros(lateNanos));
  }
}
