package dev.roomhub.room;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.About;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.authority.Claims;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.authority.RefereeRules;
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
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Refusals;
import dev.roomhub.room.persistence.CheckpointSchedule;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.replication.Announcer;
import dev.roomhub.room.replication.FrameContent;
import dev.roomhub.room.replication.Frames;
import dev.roomhub.room.replication.Lister;
import dev.roomhub.room.replication.Publisher;
import dev.roomhub.room.replication.Readers;
import dev.roomhub.room.replication.RefereeFeed;
import dev.roomhub.room.replication.RoomMessages;
import dev.roomhub.room.replication.Welcomes;
import dev.roomhub.room.saves.MatchSaves;
import dev.roomhub.room.world.ThingChanges;
import java.util.List;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A room as it runs one version of its game. The constructor puts the ways in and out round its
 * {@link GameState}; the methods are the steps that span several folders.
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
      MatchSaves saves) {}

  private final Origin origin;
  private final Lasting lasting;
  private final GameState state;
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
    Spec spec = origin.spec();
    RoomSettings settings = lasting.settings();
    double frameMs = spec.frameMs();
    RoomOutput output = lasting.output();
    OutputGate gate = lasting.gate();
    News news = lasting.news();
    MatchSaves saves = lasting.saves();

    state = new GameState(origin, lasting);
    memory = new RoomMemory(settings.memory(), state::heapBytes, state.authority::bytesOutsideHeap);
    cpu = new CpuBudget(state.roster, memory);
    MessageRates rates = new MessageRates(state.roster);

    Readers readers = new Readers(state.roster, frameMs);
    var content =
        new FrameContent(
            state.roster,
            state.players,
            state.rules,
            state.authority,
            state.actions,
            state.world,
            gate,
            news);
    frames = new Frames(readers, content, state.world, gate, output);
    var messages =
        new RoomMessages(
            origin.code(),
            state.roster,
            state.match,
            state.setup,
            List.of(
                state.roster::describe,
                state.authority::describe,
                saves::describe,
                state.leadership::describe,
                state.savedGames::describe,
                state.match::describe,
                state.setup::describe,
                state.quick::describe,
                state.idleness::describe));
    var welcomes =
        new Welcomes(
            origin.ownerEpoch(),
            origin.creatorPage(),
            state.roster,
            state.authority,
            state.actions);
    var announcer =
        new Announcer(
            messages, welcomes, readers, frames, state.match, state.authority, gate, output);
    var lister =
        new Lister(
            origin.code(),
            spec,
            state.roster,
            readers,
            state.authority,
            state.leadership,
            state.match,
            state.setup,
            state.quick,
            state.idleness,
            output);
    publisher = new Publisher(announcer, frames, lister, news, frameMs);

    joins =
        new Joins(
            origin.ownerEpoch(),
            state.roster,
            state.connections,
            state.hostWait,
            state.reopening,
            cpu,
            state.about,
            output);
    var rights =
        new StartRights(
            state.roster, state.leadership, state.authority, state.match, state.savedGames);
    starter =
        new Starter(
            state.match,
            state.quick,
            rights,
            this::clearMatch,
            saves,
            state.rules,
            memory,
            state.idleness,
            news);
    var lobby =
        new LobbyChanges(
            state.roster,
            state.connections,
            state.leadership,
            state.naming,
            state.match,
            state.setup,
            state.quick,
            state.idleness,
            gate,
            news);
    var saveInput =
        new SaveInput(
            spec.version(), saves, state.savedGames, state.roster, state.authority, state.match);
    var rulesWrites = new RulesWrites(state.rules, state.actions, state.match, state.hostWait);
    var thingChanges = new ThingChanges(spec, state.things);
    var botWrites = new BotWrites(state.roster, state.players, thingChanges, frames);
    var writes =
        new Writes(
            state.authority,
            rulesWrites,
            botWrites,
            state.players,
            state.rules.pawns(),
            state.inputRelay,
            thingChanges,
            state.world,
            state.match,
            frames,
            state.idleness,
            cpu,
            rates,
            lasting.checkpoints());
    inputs =
        new Inputs(
            state.connections,
            new ControlInput(
                state.connections,
                starter,
                lobby,
                settings.playground() ? state.bots : null,
                saveInput,
                readers,
                cpu,
                rates,
                news),
            new BinaryInput(writes, saveInput, state.actions, state.match, cpu, memory, rates));

    state.connections.addListeners(readers, frames, saveInput);

    if (state.authority instanceof Referee referee) {
      Claims claims = Objects.requireNonNull(state.claims);
      var feed =
          new RefereeFeed(
              referee,
              state.roster,
              claims,
              state.players,
              state.rules,
              state.things,
              messages,
              gate);
      var input =
          new RefereeInput(
              referee,
              feed,
              rulesWrites,
              botWrites,
              thingChanges,
              state.match,
              starter,
              frames,
              saveInput,
              memory,
              lasting.checkpoints());
      refereeing = new Refereeing(referee, feed, input);
      state.connections.addListeners(feed);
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

  int playerCount() {
    return state.roster.people().size();
  }

  /** Whether it waits for a write of a hosting page's: a verdict, or its state after a restore. */
  boolean awaitsHost() {
    return refereeing == null && (state.hostWait.isWaiting() || state.actions.hasPending());
  }

  GameState state() {
    return state;
  }

  /** Lets a frame's time pass. False when the room has been idle for too long. */
  boolean tick(double now) {
    double frameMs = frameMs();
    if (ticks++ % Math.round(REVIEW_MS / frameMs) == 0) {
      state.removals.forgetOld(now);
      memory.review();
      if (refereeing != null) {
        refereeing.input().retry(now);
      }
    }
    cpu.refill(frameMs);
    state.world.sweep(now);
    state.connections.endOverdueHolds(now);
    state.leadership.tick(now);
    return !state.idleness.runsOut(now);
  }

  /** Brings the bots up to number, moves the rules, and starts a match, if any is due. */
  void decide(double now) {
    state.bots.review(now);
    if (!state.hostWait.isWaiting() && state.authority.review(now)) {
      state.rules.comeToRest();
      state.roster.bots().forEach(state.players::dropped);
      state.actions.recall();
      state.inputRelay.recall();
      if (state.authority.isReferee()) {
        // A referee's epoch dies with its node, so no failover can make two of one.
        lasting.news().tellAtOnce();
      } else {
        lasting.news().tellOnceCheckpointed();
      }
    }
    int before = state.match.number();
    starter.proceed(now);
    if (state.match.number() != before) {
      // Those who watched the last match may have taken bots' seats.
      state.bots.review(now);
    }
  }

  /** Sends pages what is due, the authority what waits for it, and a referee its turn. */
  void deliver(double now, boolean atTick) {
    boolean sendsFrame = refereeing == null ? atTick : refereeing.feed().isFrameDue(atTick);
    publisher.publish(now, sendsFrame);
    if (atTick || state.actions.hasPending()) {
      state.inputRelay.forward();
    }
    state.actions.forward();
    if (refereeing != null) {
      refereeing.feed().giveTurnIfDue(now, atTick);
    }
  }

  /** Those whose removal a checkpoint has just made final. */
  void dropRemovedThings() {
    if (state.things.dropFinalRemovals()) {
      frames.thingsWereRemoved();
    }
  }

  private void clearMatch(double now) {
    frames.endMatch(now);
    state.clearMatch();
  }

  /** Ends this one, for a lobby of the join's version with the same code, leader and held seats. */
  GameInstance reopenFor(Join join, double now) {
    RefereeRules referee = lasting.output().refereeFor(join.spec());
    Member asker = state.reopening.memberBehind(join);
    closeAll(Refusals.otherVersion(), now);
    publisher.unlist();
    release();
    var next =
        new GameInstance(
            new Origin(origin.code(), origin.ownerEpoch(), join.spec(), join.about(), "", referee),
            lasting);
    next.state.takeOver(state, join, asker, now);
    lasting.saves().use(null);
    lasting.news().tellOnceCheckpointed();
    return next;
  }

  void closeAll(Refusal why, double now) {
    state.connections.closeAll(why, now);
  }

  void release() {
    memory.release();
    state.authority.stop();
  }
}
