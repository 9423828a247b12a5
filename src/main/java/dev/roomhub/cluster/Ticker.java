package dev.roomhub.cluster;

import dev.roomhub.room.Room;
import io.vertx.core.Vertx;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * One timer for all the rooms of an event loop. Rooms are spread over the phases of a frame, so
 * that no socket waits behind all the others.
 */
final class Ticker {
  private static final int PHASES = 10;
  private static final long PHASE_MS = Room.FRAME_MS / PHASES;
  private static final long PHASE_NANOS = TimeUnit.MILLISECONDS.toNanos(PHASE_MS);

  private final Vertx vertx;
  private final Counters counters;
  private final List<List<RoomVerticle>> phases = new ArrayList<>();
  private int rooms;
  private long timer;
  private long dueAt;
  private int phase;

  Ticker(Vertx vertx, Counters counters) {
    this.vertx = vertx;
    this.counters = counters;
    for (int i = 0; i < PHASES; i++) {
      phases.add(new ArrayList<>());
    }
  }

  /** The room is ticked until it has stopped. */
  void add(RoomVerticle room) {
    Collections.min(phases, Comparator.comparingInt(List::size)).add(room);
    if (rooms++ == 0) {
      dueAt = System.nanoTime() + PHASE_NANOS;
      timer = vertx.setPeriodic(PHASE_MS, id -> run());
    }
  }

  long nanosToNextTick(long now) {
    return rooms == 0 ? Long.MAX_VALUE : dueAt - now;
  }

  private void run() {
    long now = System.nanoTime();
    // After a stall each room gets one tick, not all that it missed.
    long missedFrames = Math.max(0, now - dueAt) / (PHASES * PHASE_NANOS);
    long skipped = missedFrames * PHASES * PHASE_NANOS;
    for (dueAt += skipped; now - dueAt >= 0; dueAt += PHASE_NANOS) {
      tick(phases.get(phase), System.nanoTime() - dueAt + skipped);
      phase = (phase + 1) % PHASES;
    }
    if (rooms == 0) {
      vertx.cancelTimer(timer);
    }
  }

  private void tick(List<RoomVerticle> due, long lateNanos) {
    int before = due.size();
    due.forEach(RoomVerticle::tick);
    due.removeIf(RoomVerticle::stopped);
    rooms -= before - due.size();
    counters.ticks.add(before);
    counters.tickLateMicros.add(before * TimeUnit.NANOSECONDS.toMicros(lateNanos));
  }
}
