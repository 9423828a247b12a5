package dev.roomhub.room;

import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.authority.Actions;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.authority.Claims;
import dev.roomhub.room.authority.HostPage;
import dev.roomhub.room.authority.HostWait;
import dev.roomhub.room.authority.InputRelay;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.authority.RulesState;
import dev.roomhub.room.limits.RoomMemory;
import dev.roomhub.room.match.Bots;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.match.QuickMatch;
import dev.roomhub.room.match.Setup;
import dev.roomhub.room.membership.AboutGame;
import dev.roomhub.room.membership.Connections;
import dev.roomhub.room.membership.Idleness;
import dev.roomhub.room.membership.JoinRules;
import dev.roomhub.room.membership.Leadership;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Naming;
import dev.roomhub.room.membership.Reopening;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.persistence.Snapshot;
import dev.roomhub.room.persistence.Snapshot.Section;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.room.saves.SavedGames;
import dev.roomhub.room.sources.PlayerSources;
import dev.roomhub.room.world.Removals;
import dev.roomhub.room.world.Things;
import dev.roomhub.room.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The parts that hold a game: who is in, how the match stands, and all that is written. Each is
 * made from those above it. Together they are the room's snapshot.
 */
final class GameState {
  final Roster roster = new Roster();
  final Leadership leadership;
  final Idleness idleness;
  final AboutGame about;
  final Reopening reopening;
  final Naming naming;
  final Connections connections;
  final PlayerSources players;
  final Match match;
  final Setup setup;
  final QuickMatch quick;
  final Bots bots;
  final Authority authority;
  final RulesState rules;
  final Actions actions;
  final InputRelay inputRelay;
  final HostWait hostWait;
  final Removals removals;
  final Things things;
  final World world;
  final SavedGames savedGames;

  /** Null in a room that a page hosts. */
  final @Nullable Claims claims;

  private final GameInstance.Origin origin;
  private final GameInstance.Lasting lasting;

  GameState(GameInstance.Origin origin, GameInstance.Lasting lasting) {
    this.origin = origin;
    this.lasting = lasting;
    Spec spec = origin.spec();
    RoomSettings settings = lasting.settings();
    double frameMs = spec.frameMs();
    OutputGate gate = lasting.gate();
    News news = lasting.news();

    leadership = new Leadership(roster, news);
    idleness = new Idleness(settings.idleMs(), settings.idleWarnMs(), settings.listIdleMs(), news);
    about = new AboutGame(spec, origin.about());
    reopening = new Reopening(spec, roster, leadership);
    naming = new Naming(roster);

    players = new PlayerSources(spec.player(), roster, frameMs);
    match = new Match(spec, roster, news);
    savedGames = new SavedGames(roster, news);

    setup = new Setup(spec, roster);
    quick = new QuickMatch(spec, roster, match, setup, news);
    authority =
        origin.referee() == null
            ? new HostPage(roster, this::playsBots)
            : new Referee(origin.referee(), news);
    rules = new RulesState(authority, spec);
    inputRelay = new InputRelay(spec.input(), roster, authority, rules.pawns());
    actions = new Actions(roster, authority, gate);
    hostWait = new HostWait(roster, authority, spec.max());

    removals = new Removals(gate);
    things = new Things(removals);
    world = new World(spec, roster, players, things, frameMs);

    var joinRules =
        new JoinRules(spec, roster, actions::hasHadPage, quick::checkNewcomer, lasting.random());
    connections = new Connections(roster, joinRules, idleness, news, lasting.output());
    IntSupplier refereesBots = authority instanceof Referee referee ? referee::bots : null;
    bots = new Bots(spec, origin.code(), roster, connections, naming, match, refereesBots);

    claims = authority.isReferee() ? new Claims(roster) : null;

    connections.addListeners(naming, leadership, players, match, setup, bots, authority, rules);
    connections.addListeners(actions, world, inputRelay);
    if (claims != null) {
      connections.addListeners(claims);
    }
    connections.use(bots);
  }

  private boolean playsBots(Member member) {
    return bots.canBePlayedBy(member);
  }

  void openFor(Join creator) {
    roster.openFor(creator);
    quick.openFor(creator);
    bots.openFor(creator);
  }

  /** The room has been reopened for that join's version of the game. */
  void takeOver(GameState before, Join join, @Nullable Member asker, double now) {
    before.reopening.carryOver(reopening, asker, now);
    roster.members().forEach(match::joined);
    bots.openFor(join);
    idleness.activity(now);
  }

  void clearMatch() {
    actions.refuseAll();
    rules.clear();
    players.clear();
    things.clear();
    savedGames.clear();
    inputRelay.clear();
    authority.newMatch();
  }

  long heapBytes() {
    long ofMembers =
        roster.heapBytes() + players.heapBytes() + actions.heapBytes() + inputRelay.heapBytes();
    return ofMembers
        + RoomMemory.COPIES * rules.heapBytes()
        + world.heapBytes()
        + (claims == null ? 0 : claims.heapBytes())
        + lasting.saves().heapBytes();
  }

  /** {@code isLast}: the room does nothing more on this node. */
  byte[] snapshot(double now, boolean isLast) {
    return Snapshot.write(origin.code(), origin.spec(), format(), layout(isLast), now);
  }

  private Snapshot.Format format() {
    if (authority.isReferee()) {
      return Snapshot.Format.REFEREED;
    }
    boolean isSetUp = setup.isInUse() || quick.isOn() || !roster.bots().isEmpty();
    return isSetUp ? Snapshot.Format.SET_UP : Snapshot.Format.PLAIN;
  }

  void restore(Snapshot snapshot, double now) {
    snapshot.readInto(layout(false), now);
    hostWait.begin();
  }

  /** The base never changes. New state is a new section. */
  private Snapshot.Layout layout(boolean isLast) {
    Stored members = roster.storedWith(List.of(players, actions));
    List<Section> sections =
        new ArrayList<>(
            List.of(
                new Section(1, leadership),
                new Section(2, removals),
                new Section(3, savedGames),
                new Section(4, lasting.saves().unsavedSection(isLast || authority.isReferee())),
                new Section(5, about),
                new Section(6, naming),
                new Section(8, rules.pawns()),
                new Section(9, setup),
                new Section(10, quick),
                new Section(11, bots)));
    if (claims != null) {
      sections.add(new Section(7, claims));
    }
    return new Snapshot.Layout(
        List.of(members, authority, match, rules, things, lasting.saves(), idleness), sections);
  }
}
