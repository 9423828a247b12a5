package dev.roomhub.room;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A restored room's wait for its host, whose page has newer state than any checkpoint. Other joins
 * stand in line meanwhile, so that nobody sees the match fall back and jump forward again.
 */
final class HostWait {
  private static final double WAIT_MS = 1_000;

  private final RoomParts room;
  private final Map<Long, Join> line = new LinkedHashMap<>();
  private boolean waiting;

  /** The wait begins with the first page that asks, not with the restore. */
  private double endsAt = Double.POSITIVE_INFINITY;

  HostWait(RoomParts room) {
    this.room = room;
    waiting = !hostIsAway();
  }

  boolean isWaiting() {
    return waiting;
  }

  /** True when the join has to stand in line. */
  boolean holds(long link, Join join, double now) {
    if (!waiting) {
      return false;
    }
    Member proven = room.roster.provenBy(join);
    if (proven != null && room.duty.isHost(proven)) {
      // Its state follows its welcome; a reloaded page has none to bring.
      endsAt = join.resume() ? now + WAIT_MS : now;
      return false;
    }
    if (line.size() >= 2 * room.spec.max()) {
      throw new Refusal(CloseCode.MOVED, "The room is moving.");
    }
    endsAt = Math.min(endsAt, now + WAIT_MS);
    line.put(link, join);
    return true;
  }

  void hostWrote(double now) {
    endsAt = now;
  }

  void forget(long link) {
    line.remove(link);
  }

  /** Ends the wait if it is time, and returns the joins that can now go in. */
  Map<Long, Join> release(double now) {
    if (!waiting || (now < endsAt && !hostIsAway())) {
      return Map.of();
    }
    waiting = false;
    Map<Long, Join> released = new LinkedHashMap<>(line);
    line.clear();
    return released;
  }

  private boolean hostIsAway() {
    Member host = room.duty.host();
    return host == null || host.isAway();
  }
}
