package dev.roomhub.room.progress;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Joins to a running match that wait for their profile, so that the rules greet nobody without. */
final class ProfileWait {
  private final RoomProgress progress;
  private final int longestLine;
  private final Map<Long, Join> line = new LinkedHashMap<>();

  ProfileWait(RoomProgress progress, int maxPlayers) {
    this.progress = progress;
    longestLine = 2 * maxPlayers;
  }

  /** True when the join has to stand in line. */
  boolean holds(long link, Join join, double now) {
    if (line.size() >= longestLine) {
      throw new Refusal(CloseCode.BUSY, "Over the limit: too many joins to this room at once.");
    }
    progress.arrives(join);
    Holding holding = progress.load(join.person().digest(), now);
    holding.setInUse(true, now);
    if (!holding.isReady(now)) {
      line.put(link, join);
    }
    return line.containsKey(link);
  }

  void forget(long link) {
    line.remove(link);
  }

  int size() {
    return line.size();
  }

  Stream<String> persons() {
    return line.values().stream().map(join -> join.person().digest());
  }

  /** The joins, by link, that can now go in. */
  Map<Long, Join> release(double now) {
    if (line.isEmpty()) {
      return Map.of();
    }
    Map<Long, Join> released = new LinkedHashMap<>(line);
    released.values().removeIf(join -> !progress.load(join.person().digest(), now).isReady(now));
    line.keySet().removeAll(released.keySet());
    return released;
  }
}
