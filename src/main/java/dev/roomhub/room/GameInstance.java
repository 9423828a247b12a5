package dev.roomhub.room;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.About;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.authority.Actions;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.authority.Claims;
import dev.roomhub.room.authority.HostPage;
import dev.roomhub.room.authority.HostWait;
import dev.roomhub.room.authority.InputRelay;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.authority.RefereeRules;
import dev.roomhub.room.authority.RulesState;
import dev.roomhub.room.input.BinaryInput;
import dev.roomhub.room.input.BotWrites;
import dev.roomhub.room.input.ControlInput;
import dev.roomhub.room.input.Inputs;
import dev.roomhub.room.input.Joins;
import dev.roomhub.room.input.LobbyChanges;
import dev.roomhub.room.input.RefereeInput;
import dev.roomhub.room.input.RulesWrites;
import dev.roomhub.room.input.SaveInput;
import dev.roomhub.room.input.StartRights;
import dev.roomhub.room.input.Starter;
import dev.roomhub.room.input.Writes;
import dev.roomhub.room.limits.CpuBudget;
import dev.roomhub.room.limits.MessageRates;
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
import dev.roomhub.room.membership.Refusals;
import dev.roomhub.room.membership.Reopening;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.CheckpointSchedule;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.persistence.Snapshot;
import dev.roomhub.room.persistence.Snapshot.Section;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.room.progress.ProgressLink;
import dev.roomhub.room.progress.RoomProgress;
import dev.roomhub.room.replication.Announcer;
import dev.roomhub.room.replication.FrameContent;
import dev.roomhub.room.replication.Frames;
import dev.roomhub.room.replication.Lister;
import dev.roomhub.room.replication.Publisher;
import dev.roomhub.room.replication.Readers;
import dev.roomhub.room.replication.RefereeFeed;
import dev.roomhub.room.replication.RoomMessages;
import dev.roomhub.room.replication.Vacancy;
import dev.roomhub.room.replication.Welcomes;
import dev.roomhub.room.saves.MatchSaves;
import dev.roomhub.room.saves.SavedGames;
import dev.roomhub.room.sources.PlayerSources;
import dev.roomhub.room.world.Removals;
import dev.roomhub.room.world.ThingChanges;
import dev.roomhub.room.world.Things;
import dev.roomhub.room.world.World;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A room as it runs one version of its game. The constructor is the one place where the parts are
 * put together, each from those above it; the methods are the steps that span several folders.
 */
final class GameInstance {
  private static final double REVIEW_MS = 1_000;

  /**
   * {@code creatorPage} is empty unless that page has just made the room; {@code referee} is null
   * for a game that a page hosts.
   */
  record Origin(
      String code,
      long ownerEpoch,
      Spec spec,
      About about,
      String creatorPage,
      @Nullable RefereeRules referee) {}

  /**
   * What carries on when the room is reopened, as a checkpoint or a save that is under way must.
   */
  record Lasting(
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random,
      OutputGate gate,
      CheckpointSchedule checkpoints,
      News news,
      MatchSaves saves,
      RoomProgress progress) {}

  private final Origin origin;
  private final Lasting lasting;
  private final Roster roster = new Roster();
  private final Leadership leadership;
  private final Idleness idleness;
  private final AboutGame about;
  private final Reopening reopening;
  private final Naming naming;
  private final Connections connections;
  private final PlayerSources players;
  private final Spec spec;
  private final Match match;
  private final Setup setup;
  private final QuickMatch quick;
  private final Bots bots;
  private final Authority authority;
  private final RulesState rules;
  private final Actions actions;
  private final InputRelay inputRelay;
  private final HostWait hostWait;
  private final Removals removals;
  private final Things things;
  private final World world;
  private final SavedGames savedGames;
  private final RoomMemory memory;
  private final CpuBudget cpu;
  private final Frames frames;
  private final Publisher publisher;
  private final Starter starter;
  private final Joins joins;
  private final Inputs inputs;
  private final @Nullable Refereeing refereeing;
  private long ticks;

  GameInstance(Origin origin, Lasting lasting) {
    this.origin = origin;
    this.lasting = lasting;
    spec = origin.spec();
    RoomSettings settings = lasting.settings();
    double frameMs = spec.frameMs();
    RoomOutput output = lasting.output();
    OutputGate gate = lasting.gate();
    News news = lasting.news();
    MatchSaves saves = lasting.saves();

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

    removals = new Removals(spec, gate);
    things = new Things(spec, removals);
    world = new World(spec, roster, players, things);

    memory = new RoomMemory(settings.memory(), this::heapBytes, authority::bytesOutsideHeap);
    cpu = new CpuBudget(roster, memory, world::bytesOutOfView);
    MessageRates rates = new MessageRates(roster);

    Readers readers = new Readers(roster, frameMs);
    var content = new FrameContent(roster, players, rules, authority, actions, world, gate, news);
    frames = new Frames(readers, content, world, gate, output);
    var messages =
        new RoomMessages(
            origin.code(),
            roster,
            match,
            setup,
            List.of(
                roster::describe,
                authority::describe,
                saves::describe,
                leadership::describe,
                savedGames::describe,
                match::describe,
                setup::describe,
                quick::describe,
                idleness::describe));
    var welcomes =
        new Welcomes(origin.ownerEpoch(), origin.creatorPage(), roster, authority, actions);
    var announcer =
        new Announcer(messages, welcomes, readers, frames, match, authority, gate, output);
    var lister =
        new Lister(
            origin.code(),
            spec,
            roster,
            readers,
            authority,
            leadership,
            match,
            setup,
            quick,
            idleness,
            output);
    publisher = new Publisher(announcer, frames, lister, news, world, frameMs);

    var joinRules =
        new JoinRules(spec, roster, actions::hasHadPage, quick::checkNewcomer, lasting.random());
    connections = new Connections(roster, joinRules, idleness, news, output);
    IntSupplier refereesBots = authority instanceof Referee referee ? referee::bots : null;
    bots = new Bots(spec, origin.code(), roster, connections, naming, match, refereesBots);
    ProgressLink progress =
        authority instanceof Referee referee
            ? new ProgressLink(
                referee, roster, match, actions, news, lasting.progress(), spec.max())
            : null;
    joins =
        new Joins(
            origin.ownerEpoch(),
            roster,
            connections,
            hostWait,
            reopening,
            cpu,
            about,
            output,
            progress);
    var rights = new StartRights(roster, leadership, authority, match, savedGames);
    starter =
        new Starter(match, quick, rights, this::clearMatch, saves, rules, memory, idleness, news);
    var lobby =
        new LobbyChanges(
            roster, connections, leadership, naming, match, setup, quick, idleness, gate, news);
    var saveInput = new SaveInput(spec.version(), saves, savedGames, roster, authority, match);
    var rulesWrites = new RulesWrites(rules, actions, match, hostWait);
    var thingChanges = new ThingChanges(spec, things);
    var botWrites = new BotWrites(roster, players, thingChanges, frames);
    var writes =
        new Writes(
            authority,
            rulesWrites,
            botWrites,
            players,
            rules.pawns(),
            inputRelay,
            thingChanges,
            world,
            match,
            frames,
            idleness,
            cpu,
            rates,
            lasting.checkpoints());
    inputs =
        new Inputs(
            connections,
            new ControlInput(
                connections,
                starter,
                lobby,
                settings.playground() ? bots : null,
                saveInput,
                readers,
                cpu,
                rates,
                news),
            new BinaryInput(writes, saveInput, actions, match, cpu, memory, rates));

    connections.addListeners(naming, leadership, players, match, authority, rules, actions, world);
    connections.addListeners(inputRelay, readers, frames, saveInput, setup, bots);
    connections.use(bots);

    if (authority instanceof Referee referee && progress != null) {
      var claims = new Claims(roster);
      var feed =
          new RefereeFeed(
              referee, roster, claims, players, rules, things, messages, gate, progress);
      var input =
          new RefereeInput(
              referee,
              feed,
              rulesWrites,
              botWrites,
              thingChanges,
              match,
              starter,
              frames,
              saveInput,
              progress.leaseCheck(),
              progress.intake(),
              memory,
              lasting.checkpoints());
      refereeing = new Refereeing(referee, claims, feed, input, progress);
      connections.addListeners(claims, feed, progress);
    } else {
      refereeing = null;
    }
  }

  Joins joins() {
    return joins;
  }

  Inputs inputs() {
    return inputs;
  }

  double frameMs() {
    return origin.spec().frameMs();
  }

  Publisher publisher() {
    return publisher;
  }

  /** Null in a room that a page hosts. */
  @Nullable Refereeing refereeing() {
    return refereeing;
  }

  double playsAt() {
    return match.playsAt();
  }

  Spec spec() {
    return spec;
  }

  boolean isCrowded() {
    return world.isCrowded();
  }

  int playerCount() {
    return roster.people().size();
  }

  /** Nobody is in, is about to be, or has yet to be seen off by the rules. */
  boolean isDeserted(double now) {
    return playerCount() == 0 && !(refereeing != null && refereeing.progress().needsRoom(now));
  }

  @Nullable Vacancy vacancy(double now) {
    return publisher.vacancy(refereeing == null ? 0 : refereeing.progress().waitingJoins(), now);
  }

  private boolean playsBots(Member member) {
    return bots.canBePlayedBy(member);
  }

  /** Whether it waits for a write of a hosting page's: a verdict, or its state after a restore. */
  boolean awaitsHost() {
    return refereeing == null && (hostWait.isWaiting() || actions.hasPending());
  }

  void openFor(Join creator) {
    roster.openFor(creator);
    quick.openFor(creator);
    bots.openFor(creator);
  }

  /** Lets a frame's time pass. False when the room has been idle for too long. */
  boolean tick(double now) {
    double frameMs = frameMs();
    if (ticks++ % Math.round(REVIEW_MS / frameMs) == 0) {
      removals.forgetOld(now);
      memory.review();
      if (refereeing != null) {
        refereeing.input().retry(now);
      }
    }
    cpu.refill(frameMs);
    world.sweep(now);
    connections.endOverdueHolds(now);
    leadership.tick(now);
    return !idleness.runsOut(now);
  }

  /** Brings the bots up to number, moves the rules, and starts a match, if any is due. */
  void decide(double now) {
    bots.review(now);
    if (!hostWait.isWaiting() && authority.review(now)) {
      rules.comeToRest();
      roster.bots().forEach(players::dropped);
      actions.recall();
      inputRelay.recall();
      if (refereeing != null) {
        refereeing.progress().intake().runBegan();
      }
      if (refereeing != null && refereeing.referee().isFirstRun()) {
        // A node that restores the same checkpoint comes to no lower epoch.
        lasting.news().tellAtOnce();
      } else {
        lasting.news().tellOnceCheckpointed();
      }
    }
    int before = match.number();
    if (playerCount() > 0) {
      starter.proceed(now);
    }
    if (match.number() != before) {
      // Those who watched the last match may have taken bots' seats.
      bots.review(now);
    }
    if (refereeing != null) {
      refereeing.progress().proceed(now);
    }
  }

  /** Sends pages what is due, the authority what waits for it, and a referee its turn. */
  void deliver(double now, boolean atTick) {
    boolean sendsFrame = refereeing == null ? atTick : refereeing.feed().isFrameDue(atTick);
    if (refereeing != null && (sendsFrame || lasting.news().isUrgent())) {
      refereeing.progress().tellPages();
    }
    publisher.publish(now, sendsFrame);
    if (atTick || actions.hasPending()) {
      inputRelay.forward();
    }
    actions.forward();
    if (refereeing != null) {
      refereeing.feed().giveTurnIfDue(now, atTick);
    }
  }

  /** Those whose removal a checkpoint has just made final. */
  void dropRemovedThings() {
    if (things.dropFinalRemovals()) {
      frames.thingsWereRemoved();
    }
  }

  private void clearMatch(double now) {
    frames.endMatch(now);
    actions.refuseAll();
    rules.clear();
    players.clear();
    things.clear();
    savedGames.clear();
    inputRelay.clear();
    authority.newMatch();
  }

  /** Ends this one, for a lobby of the join's version with the same code, leader and held seats. */
  GameInstance reopenFor(Join join, double now) {
    GameInstance next = nextFor(join, "");
    Member asker = reopening.memberBehind(join);
    closeAll(Refusals.otherVersion(), now);
    publisher.unlist();
    release();
    reopening.carryOver(next.reopening, asker, now);
    next.roster.members().forEach(next.match::joined);
    next.bots.openFor(join);
    next.idleness.activity(now);
    lasting.saves().use(null);
    lasting.news().tellOnceCheckpointed();
    return next;
  }

  /** Ends this one, which nobody is in, for a room that is as good as new. */
  GameInstance successorFor(Join creator) {
    GameInstance next = nextFor(creator, creator.page());
    release();
    next.openFor(creator);
    lasting.saves().use(null);
    return next;
  }

  private GameInstance nextFor(Join join, String creatorPage) {
    Spec spec = join.spec();
    RefereeRules referee = lasting.output().refereeFor(spec);
    return new GameInstance(
        new Origin(origin.code(), origin.ownerEpoch(), spec, join.about(), creatorPage, referee),
        lasting);
  }

  /** Whether what outlasts this one would suit a room of that game. */
  boolean sharesStorageWith(Spec other) {
    Spec own = origin.spec();
    return own.namespace().equals(other.namespace()) && own.slot().equals(other.slot());
  }

  /** From here on it is only there to hold what has yet to be stored. */
  void retire() {
    authority.stop();
    memory.becomeBacklog();
  }

  void closeAll(Refusal why, double now) {
    connections.closeAll(why, now);
  }

  void release() {
    memory.release();
    authority.stop();
  }

  private long heapBytes() {
    long ofMembers =
        roster.heapBytes() + players.heapBytes() + actions.heapBytes() + inputRelay.heapBytes();
    return ofMembers
        + RoomMemory.COPIES * rules.heapBytes()
        + world.heapBytes()
        + (refereeing == null ? 0 : refereeing.claims().heapBytes())
        + lasting.saves().heapBytes()
        + lasting.progress().heapBytes();
  }

  /** {@code isLast}: the room does nothing more on this node. */
  void writeSnapshot(WireWriter out, double now, boolean isLast) {
    Snapshot.write(out, origin.code(), origin.spec(), format(), layout(isLast), now);
  }

  private Snapshot.Format format() {
    if (authority.isReferee()) {
      return Snapshot.Format.REFEREED;
    }
    boolean isLarge = spec.isWide() || rules.notes().jsonBytes() > Snapshot.PLAIN_NOTES_BYTES;
    boolean isSetUp = setup.isInUse() || quick.isOn() || !roster.bots().isEmpty();
    return isSetUp || isLarge ? Snapshot.Format.SET_UP : Snapshot.Format.PLAIN;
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
    if (refereeing != null) {
      sections.add(new Section(7, refereeing.claims()));
      sections.add(new Section(12, lasting.progress()));
      sections.add(new Section(13, refereeing.progress().leavers()));
      sections.add(new Section(14, actions.awaitedEntries()));
    }
    return new Snapshot.Layout(
        List.of(members, authority, match, rules, things, lasting.saves(), idleness), sections);
  }
}
