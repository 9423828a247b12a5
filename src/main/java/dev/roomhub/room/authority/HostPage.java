package dev.roomhub.room.authority;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One player's page as the authority. The job stays where it is until another would do better. */
public final class HostPage implements Authority {
  /** How well a member would host, worst first. */
  private enum Fitness {
    AWAY,
    CONNECTED,
    /** It plays, but would leave the bots standing. */
    WITHOUT_BOTS,
    PLAYING
  }

  private final Roster roster;
  private final Predicate<Member> playsBots;

  /** Null only in an empty room. */
  private @Nullable Member host;

  private long epoch;
  private boolean hostPageIsNew;

  public HostPage(Roster roster, Predicate<Member> playsBots) {
    this.playsBots = playsBots;
    this.roster = roster;
  }

  @Override
  public long epoch() {
    return epoch;
  }

  @Override
  public @Nullable Member host() {
    return host;
  }

  @Override
  public boolean isReferee() {
    return false;
  }

  @Override
  public boolean isReady() {
    Link link = link();
    return link != null && link.isCurrent() && link.knowsEpoch(epoch);
  }

  @Override
  public void hand(byte[] message) {
    Objects.requireNonNull(link()).send(message);
  }

  private @Nullable Link link() {
    return host == null ? null : host.link();
  }

  /** A page that was loaded anew has lost what it wrote as host, so its epoch is over. */
  @Override
  public void connected(Member member, Link link, Join join) {
    hostPageIsNew |= isHost(member) && !join.resume();
  }

  @Override
  public void left(Member member, double now) {
    if (isHost(member)) {
      host = null;
    }
  }

  @Override
  public boolean review(double now) {
    Member incumbent = hostPageIsNew ? null : host;
    if (incumbent != null && fitness(incumbent, now) == Fitness.PLAYING) {
      return false;
    }
    Member best = null;
    for (Member member : roster.people()) {
      if (best == null || rank(member, now) > rank(best, now)) {
        best = member;
      }
    }
    if (best == null
        || (incumbent != null && fitness(best, now).compareTo(fitness(incumbent, now)) <= 0)) {
      return false;
    }
    host = best;
    hostPageIsNew = false;
    epoch++;
    return true;
  }

  /** Among equally fit members, one who keeps up with the frames, and not the last host. */
  private int rank(Member member, double now) {
    Link link = member.link();
    int fitness =
        switch (fitness(member, now)) {
          case AWAY -> 0;
          case CONNECTED -> 4;
          case WITHOUT_BOTS -> 8;
          case PLAYING -> 12;
        };
    return fitness + (isHost(member) ? 0 : 2) + (link != null && !link.isStalled() ? 1 : 0);
  }

  private Fitness fitness(Member member, double now) {
    if (member.link() == null) {
      return Fitness.AWAY;
    }
    if (!member.isLooking() || member.loopHasStopped(now)) {
      return Fitness.CONNECTED;
    }
    return playsBots.test(member) ? Fitness.PLAYING : Fitness.WITHOUT_BOTS;
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeUint(host == null ? 0 : host.number());
    out.writeUint(epoch);
    out.writeFlag(hostPageIsNew);
  }

  @Override
  public void readFrom(WireReader in, double now) {
    host = roster.byNumber(in.readSmall());
    epoch = in.readUint();
    hostPageIsNew = in.readFlag();
  }
}
