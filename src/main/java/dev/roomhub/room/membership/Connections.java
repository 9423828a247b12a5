package dev.roomhub.room.membership;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Presence;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.state.Limits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Members' comings and goings: joins, resumes, drops, leaves, and holds that run out. Other parts
 * follow them as {@link MemberListener}s.
 */
public final class Connections {
  /** Whoever keeps the room's bots. It alone may change who is in while someone comes or goes. */
  public interface StandIns {
    void makeWayFor(Member newcomer, double now);

    /** The leaver is still in. */
    void standInFor(Member leaver);
  }

  /** The holds of a crowd that lost its links together must not take up a whole frame. */
  private static final int ENDED_IN_A_FRAME = Limits.PLAYERS;

  private final Roster roster;
  private final JoinRules rules;
  private final Idleness idleness;
  private final News news;
  private final Sockets sockets;
  private final List<MemberListener> listeners = new ArrayList<>();
  private final LinkTable byLink = new LinkTable();
  private @Nullable StandIns standIns;

  public Connections(
      Roster roster, JoinRules rules, Idleness idleness, News news, Sockets sockets) {
    this.roster = roster;
    this.rules = rules;
    this.idleness = idleness;
    this.news = news;
    this.sockets = sockets;
  }

  public void addListeners(MemberListener... more) {
    listeners.addAll(List.of(more));
  }

  public void use(StandIns bots) {
    standIns = bots;
  }

  public Member addBot() {
    Member bot = roster.addBot();
    listeners.forEach(each -> each.joined(bot));
    news.tellOnceCheckpointed();
    return bot;
  }

  public @Nullable Member memberOn(long link) {
    return byLink.get(link);
  }

  /**
   * Seats a page. Nothing waits between the check for space and taking it.
   *
   * @throws Refusal when it cannot come in
   */
  public void enter(long linkNumber, Join join, double now) {
    Member member = rules.placeFor(join);
    boolean isNew = member.page().isEmpty();
    if (isNew) {
      listeners.forEach(each -> each.joined(member));
    }
    boolean samePage = member.page().equals(join.page());
    close(
        member,
        samePage ? new Refusal(CloseCode.MOVED, "A newer link.") : Refusals.replaced(),
        now);
    show(member, join.presence(), now);
    long welcomeStamp = OutputGate.NO_WAIT;
    if (join.resume()) {
      news.tellAtOnce();
    } else {
      idleness.activity(now);
      welcomeStamp = news.tellOfJoin();
    }
    Link link = new Link(linkNumber, sockets, welcomeStamp);
    member.connect(link, join, now);
    byLink.add(linkNumber, member);
    listeners.forEach(each -> each.connected(member, link, join));
    if (isNew && standIns != null) {
      standIns.makeWayFor(member, now);
    }
  }

  /** The member's page says how its tab stands. */
  public void show(Member member, Presence presence, double now) {
    if (member.show(presence, now)) {
      idleness.activity(now);
    }
  }

  /** The member's link is gone; the seat is held. */
  public void drop(Member member, double now) {
    Link link = member.link();
    if (link != null) {
      byLink.remove(link.number());
    }
    member.disconnect(now);
    listeners.forEach(each -> each.dropped(member));
    news.tellWithNextFrame();
  }

  /** Closes the member's link, if there is one, and holds the seat. */
  public void close(Member member, Refusal why, double now) {
    Link link = member.link();
    if (link != null) {
      drop(member, now);
      sockets.close(link.number(), why.code(), why.reason());
    }
  }

  public void closeAll(Refusal why, double now) {
    byLink.members().forEach(member -> close(member, why, now));
  }

  public void remove(Member member, Refusal why, double now) {
    listeners.forEach(each -> each.leaving(member, now));
    close(member, why, now);
    if (standIns != null && !member.isBot()) {
      standIns.standInFor(member);
    }
    roster.remove(member);
    listeners.forEach(each -> each.left(member, now));
    news.tellOnceCheckpointed();
  }

  public void endOverdueHolds(double now) {
    int left = ENDED_IN_A_FRAME;
    for (Member member : roster.members()) {
      if (!member.isOverdue(now) || left-- <= 0) {
        continue;
      }
      if (member.isAway()) {
        remove(member, Refusals.left(), now);
      } else {
        drop(member, now);
      }
    }
  }
}
