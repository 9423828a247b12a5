package dev.roomhub.cluster.load;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;

/**
 * Lets new rooms in while the node has time for them. When it cannot tell yet, they wait until the
 * rooms before them have shown their cost. It has no clock but its reviews, and belongs to one
 * thread.
 */
public final class RoomGate {
  /** A node that has been full for less may only have stalled, or be warming up. */
  static final long PATIENCE_MS = 3_000;

  /** Together these stay under the 15 s that a page gives its join. */
  static final long LONGEST_WAIT_MS = 8_000;

  static final long LONGEST_SECOND_WAIT_MS = 4_000;

  static final int MOST_WAITING = 8_192;

  /** For a room that never came to run. */
  private static final long CHARGE_MS = 2_000;

  private record Charge(Kind kind, long at) {}

  private record Waiting(String code, Kind kind, long until, Consumer<Boolean> answer) {}

  private final Map<String, Charge> charges = new HashMap<>();
  private final Queue<Waiting> waiting = new ArrayDeque<>();
  private Map<Kind, Long> fullSince = new HashMap<>();
  private Forecast forecast = new Forecast(CpuUsage.NONE, List.of());
  private long now;
  private volatile double fullness;

  /** From 0 to 1, as of the last review. Any thread may ask. */
  public double fullness() {
    return fullness;
  }

  /** Whether such a room fits, as far as is known. */
  public boolean hasTimeFor(Kind kind) {
    return forecast.fits(kind);
  }

  /** Charges for the room and returns true, unless it would have to wait. */
  public boolean admitAtOnce(String code, Kind kind) {
    if (!charges.containsKey(code) && !forecast.surelyFits(kind)) {
      return false;
    }
    charge(code, kind);
    return true;
  }

  /** For a room that comes whether it fits or not. */
  public void charge(String code, Kind kind) {
    if (charges.putIfAbsent(code, new Charge(kind, now)) == null) {
      forecast.expect(kind, 1);
    }
  }

  /** The room is not going to run here after all. */
  public void refund(String code) {
    Charge charge = charges.remove(code);
    if (charge != null) {
      forecast.expect(charge.kind(), -1);
    }
  }

  /**
   * Answers now or in a later review whether the room may be made. All who ask for one code are one
   * room.
   *
   * @param waitedElsewhere another node has passed it on
   */
  public void ask(String code, Kind kind, boolean waitedElsewhere, Consumer<Boolean> answer) {
    long until = now + (waitedElsewhere ? LONGEST_SECOND_WAIT_MS : LONGEST_WAIT_MS);
    decide(new Waiting(code, kind, until, answer));
  }

  private void decide(Waiting room) {
    boolean isOverdue = now >= room.until() || waiting.size() >= MOST_WAITING;
    if (admitAtOnce(room.code(), room.kind())) {
      room.answer().accept(true);
    } else if (isOverdue && forecast.fits(room.kind())) {
      // Doubt alone turns nobody away.
      charge(room.code(), room.kind());
      room.answer().accept(true);
    } else if (!forecast.fits(room.kind()) && (isOverdue || isLongFull(room.kind()))) {
      fullSince.put(room.kind(), now - PATIENCE_MS);
      room.answer().accept(false);
    } else {
      waiting.add(room);
    }
  }

  private boolean isLongFull(Kind kind) {
    return now - fullSince.getOrDefault(kind, now) >= PATIENCE_MS;
  }

  /** Takes in the time since the last review, and answers those who need wait no longer. */
  Forecast review(long elapsedMs, CpuUsage usage, Map<String, RoomMeter> running) {
    now += elapsedMs;
    boolean crowded = usage.loopTime() > Forecast.LIMIT * usage.loops();
    running.values().forEach(room -> room.read(elapsedMs, crowded));
    forecast = new Forecast(usage, running.values());
    charges.keySet().removeIf(running::containsKey);
    charges.values().removeIf(charge -> now - charge.at() > CHARGE_MS);
    charges.values().forEach(charge -> forecast.expect(charge.kind(), 1));
    noteWhatIsFull();

    List<Waiting> inTurn = new ArrayList<>(waiting);
    waiting.clear();
    inTurn.forEach(this::decide);
    fullness = forecast.fullness();
    return forecast;
  }

  private void noteWhatIsFull() {
    List<Kind> kinds = new ArrayList<>(forecast.kinds());
    waiting.forEach(room -> kinds.add(room.kind()));
    Map<Kind, Long> full = new HashMap<>();
    for (Kind kind : kinds) {
      // One room that ends must not make all who come next wait for their refusal again.
      if (!forecast.fits(kind) || (isLongFull(kind) && forecast.isNearlyFull(kind))) {
        full.put(kind, fullSince.getOrDefault(kind, now));
      }
    }
    fullSince = full;
  }
}
