package dev.roomhub.room.match;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Connections;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.Naming;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Refusals;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.Stored;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps as many bots in the room as its match lacks people. The authority plays them. */
public final class Bots implements Connections.StandIns, MemberListener, Stored {
  /** What a page's spec says of bots, and the language in which they are named for it. */
  private record Wish(int players, String lang) {}

  private static final Wish NONE = new Wish(0, "");

  private final Spec spec;
  private final String code;
  private final Roster roster;
  private final Connections connections;
  private final Naming naming;
  private final Match match;
  private final PerMember<Wish> wishes;

  /** Null where a page hosts. */
  private final @Nullable IntSupplier refereeFillsTo;

  private int playgroundFillsTo;

  public Bots(
      Spec spec,
      String code,
      Roster roster,
      Connections connections,
      Naming naming,
      Match match,
      @Nullable IntSupplier refereeFillsTo) {
    this.spec = spec;
    this.code = code;
    this.roster = roster;
    this.connections = connections;
    this.naming = naming;
    this.match = match;
    this.refereeFillsTo = refereeFillsTo;
    wishes = roster.perMember(member -> NONE);
  }

  public void fillToAtLeast(int players) {
    playgroundFillsTo = players;
  }

  /** Whether the member's page has the rules for the bots that there are. */
  public boolean canBePlayedBy(Member member) {
    return roster.bots().isEmpty() || wishes.of(member).players > 0;
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    wishes.set(member, new Wish(join.spec().bots(), join.lang()));
  }

  @Override
  public void makeWayFor(Member newcomer, double now) {
    Comparator<Member> byNeed =
        Comparator.comparing(match::isWatcher)
            .thenComparingLong(bot -> peopleOnTeamOf(bot, newcomer));
    roster.bots().stream()
        .min(byNeed)
        .ifPresent(
            bot -> {
              match.handOver(bot, newcomer);
              connections.remove(bot, Refusals.left(), now);
            });
  }

  private long peopleOnTeamOf(Member bot, Member but) {
    return roster.sum(
        each -> !each.isBot() && !each.equals(but) && each.team() == bot.team() ? 1 : 0);
  }

  @Override
  public void standInFor(Member leaver) {
    if (roster.people().size() > 1
        && match.hasPlace(leaver)
        && wanted(leaver) > roster.bots().size()) {
      match.handOver(leaver, add());
    }
  }

  /** Call it after every change to the room. */
  public void review(double now) {
    int wanted = wanted(null);
    while (roster.bots().size() < wanted) {
      add();
    }
    while (roster.bots().size() > wanted) {
      Member spare = Collections.max(roster.bots(), Comparator.comparing(match::isWatcher));
      connections.remove(spare, Refusals.left(), now);
    }
  }

  private int wanted(@Nullable Member without) {
    int declared = refereeFillsTo == null ? wishOf(without).players : refereeFillsTo.getAsInt();
    int fillsTo = Math.max(declared, playgroundFillsTo);
    if (fillsTo == 0) {
      return 0;
    }
    long placed =
        roster.sum(each -> !each.isBot() && !each.equals(without) && match.hasPlace(each) ? 1 : 0);
    return (int) Math.max(0, Math.min(fillsTo, spec.matchSize()) - placed);
  }

  /** That of the first person who has one, so bots stay only while some page can play them. */
  private Wish wishOf(@Nullable Member without) {
    List<Member> people = roster.people();
    for (int i = 0; i < people.size(); i++) {
      Wish wish = wishes.of(people.get(i));
      if (wish.players > 0 && !people.get(i).equals(without)) {
        return wish;
      }
    }
    return NONE;
  }

  private Member add() {
    Member bot = connections.addBot();
    naming.makeUpName(bot, code + bot.id(), wishOf(null).lang);
    return bot;
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    for (Member member : roster.people()) {
      out.writeUint(wishes.of(member).players);
      out.writeString(wishes.of(member).lang);
    }
  }

  @Override
  public void readFrom(WireReader in, double now) {
    roster
        .people()
        .forEach(member -> wishes.set(member, new Wish(in.readSmall(), in.readString())));
  }
}
