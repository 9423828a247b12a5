package dev.roomhub.room.authority;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A restored room's wait for its host, whose page has newer state than any checkpoint. Other joins
 * stand in line meanwhile, so that nobody sees the match fall back and jump forward again.
 */
public final class HostWait {
  private static final double WAIT_MS = 1_000;

  private final Roster roster;
  private final Authority authority;
  private final int longestLine;
  private final Map<Long, Join> line = new LinkedHashMap<>();
  private boolean waiting;

  /** The wait begins with the first page that asks, not with the restore. */
  private double endsAt = Double.POSITIVE_INFINITY;

  public HostWait(Roster roster, Authority authority, int maxPlayers) {
    this.roster = roster;
    this.authority = authority;
    longestLine = 2 * maxPlayers;
  }

  /** The room has been restored. */
  public void begin() {
    waiting = !hostIsAway();
  }

  public boolean isWaiting() {
    return waiting;
  }

  /** True when the join has to stand in line. */
  public boolean holds(long link, Join join, double now) {
    if (!waiting) {
      return false;
    }
    Member proven = roster.provenBy(join);
    if (proven != null && authority.isHost(proven)) {
      // Its state follows its welcome; a reloaded page has none to bring.
      endsAt = join.resume() ? now + WAIT_MS : now;
      return false;
    }
    if (line.size() >= longestLine) {
      throw new Refusal(CloseCode.MOVED, "The room is moving.");
    }
    endsAt = Math.min(endsAt, now + WAIT_MS);
    line.put(link, join);
    return true;
  }

  public void hostWrote(double now) {
    endsAt = now;
  }

  public void forget(long link) {
    line.remove(link);
  }

  /** Ends the wait if it is time, and returns the joins that can now go in. */
  public Map<Long, Join> release(double now) {
    if (!waiting || (now < endsAt && !hostIsAway())) {
      return Map.of();
    }
    waiting = false;
    Map<Long, Join> released = new LinkedHashMap<>(line);
    line.clear();
    return released;
  }

  private boolean hostIsAway() {
    Member host = authority.host();
    return host == null || host.isAway();
  }
}
