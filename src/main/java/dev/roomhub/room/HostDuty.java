package dev.roomhub.room;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Presence;
import org.jspecify.annotations.Nullable;

/** Who hosts. Duty stays where it is until somebody else would do it better. */
final class HostDuty {
  /** Five seconds of standstill, and the half second between two beats. */
  private static final double LOOP_STILL_MS = 5_500;

  /** How well a member would host, worst first. */
  private enum Fitness {
    AWAY,
    CONNECTED,
    PLAYING
  }

  private final Roster roster;
  private @Nullable Member host;
  private long epoch;
  private boolean hostPageIsNew;

  HostDuty(Roster roster) {
    this.roster = roster;
  }

  /** Null only in an empty room. */
  @Nullable Member host() {
    return host;
  }

  long epoch() {
    return epoch;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isHost(Member member) {
    return member == host;
  }

  void left(Member member) {
    if (isHost(member)) {
      host = null;
    }
  }

  /** A page that was loaded anew has lost what it wrote as host, so its term is over. */
  void reloaded(Member member) {
    hostPageIsNew |= isHost(member);
  }

  /** Moves duty if it should move. True when a new epoch has begun. */
  boolean review(double now) {
    Member keeper = hostPageIsNew ? null : host;
    if (keeper != null && fitness(keeper, now) == Fitness.PLAYING) {
      return false;
    }
    Member best = null;
    for (Member member : roster.members) {
      if (best == null || rank(member, now) > rank(best, now)) {
        best = member;
      }
    }
    if (best == null
        || (keeper != null && fitness(best, now).compareTo(fitness(keeper, now)) <= 0)) {
      return false;
    }
    host = best;
    hostPageIsNew = false;
    epoch++;
    return true;
  }

  /** Among equally fit members, one who keeps up with the frames, and not the last host. */
  private int rank(Member member, double now) {
    Reader reader = member.reader();
    int fitness =
        switch (fitness(member, now)) {
          case AWAY -> 0;
          case CONNECTED -> 4;
          case PLAYING -> 8;
        };
    return fitness + (isHost(member) ? 0 : 2) + (reader != null && !reader.stalled ? 1 : 0);
  }

  private static Fitness fitness(Member member, double now) {
    if (member.reader() == null) {
      return Fitness.AWAY;
    }
    boolean loopRuns = !member.loop || now - member.lastBeat < LOOP_STILL_MS;
    return member.presence == Presence.VISIBLE && loopRuns ? Fitness.PLAYING : Fitness.CONNECTED;
  }

  void writeTo(WireWriter out) {
    out.writeUint(host == null ? 0 : host.number);
    out.writeUint(epoch);
    out.writeFlag(hostPageIsNew);
  }

  void readFrom(WireReader in) {
    host = roster.byNumber(in.readSmall());
    epoch = in.readUint();
    hostPageIsNew = in.readFlag();
  }
}
