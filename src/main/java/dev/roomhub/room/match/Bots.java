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
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps as many bots in the room as its match lacks people. The authority plays them. */
public final class Bots implements Connections.StandIns, MemberListener, Stored {
  private final Spec spec;
  private final String code;
  private final Roster roster;
  private final Connections connections;
  private final Naming naming;
  private final Match match;
  private final PerMember<Boolean> declaresBots;

  /** Null where a page hosts. */
  private final @Nullable IntSupplier refereeFillsTo;

  private int creatorFillsTo;
  private int playgroundFillsTo;
  private String lang = "";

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
    declaresBots = roster.perMember(member -> false);
  }

  /** Later joins have no say, or a stranger could fill any game's room with bots, and host it. */
  public void openFor(Join creator) {
    creatorFillsTo = creator.spec().bots();
    lang = creator.lang();
  }

  public void fillToAtLeast(int players) {
    playgroundFillsTo = players;
  }

  /** Whether the member's page has the rules for the bots that there are. */
  public boolean canBePlayedBy(Member member) {
    return roster.bots().isEmpty() || declaresBots.of(member);
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    declaresBots.set(member, join.spec().bots() > 0);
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
    int declared = refereeFillsTo == null ? pagesFillTo(without) : refereeFillsTo.getAsInt();
    int fillsTo = Math.max(declared, playgroundFillsTo);
    if (fillsTo == 0) {
      return 0;
    }
    long placed =
        roster.sum(each -> !each.isBot() && !each.equals(without) && match.hasPlace(each) ? 1 : 0);
    return (int) Math.max(0, Math.min(fillsTo, spec.matchSize()) - placed);
  }

  /** Bots stay only while some page can play them. */
  private int pagesFillTo(@Nullable Member without) {
    boolean canPlay =
        creatorFillsTo > 0
            && roster.sum(each -> declaresBots.of(each) && !each.equals(without) ? 1 : 0) > 0;
    return canPlay ? creatorFillsTo : 0;
  }

  private Member add() {
    Member bot = connections.addBot();
    naming.makeUpName(bot, code + bot.id(), lang);
    return bot;
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeUint(creatorFillsTo);
    out.writeString(lang);
    roster.people().forEach(member -> out.writeFlag(declaresBots.of(member)));
  }

  @Override
  public void readFrom(WireReader in, double now) {
    creatorFillsTo = in.readSmall();
    lang = in.readString();
    roster.people().forEach(member -> declaresBots.set(member, in.readFlag()));
  }
}
