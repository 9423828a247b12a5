package dev.roomhub.room.input;

import dev.roomhub.protocol.binary.BinaryMessage;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Turn;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.control.ControlMessage;
import dev.roomhub.room.authority.Referee;
import dev.roomhub.room.limits.RoomMemory;
import dev.roomhub.room.match.Match;
import dev.roomhub.room.persistence.CheckpointSchedule;
import dev.roomhub.room.progress.EntryIntake;
import dev.roomhub.room.progress.LeaseCheck;
import dev.roomhub.room.progress.RefereeWrites;
import dev.roomhub.room.replication.Frames;
import dev.roomhub.room.replication.RefereeFeed;
import dev.roomhub.room.world.ThingChanges;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies what a referee answers to its turns. It is the operator's code, so it has no quotas. */
public final class RefereeInput {
  private final Referee referee;
  private final RefereeFeed feed;
  private final RulesWrites rules;
  private final BotWrites bots;
  private final ThingChanges things;
  private final Match match;
  private final Starter starter;
  private final Frames frames;
  private final SaveInput saves;
  private final LeaseCheck leaseCheck;
  private final EntryIntake entries;
  private final RoomMemory memory;
  private final CheckpointSchedule checkpoints;

  /** An answer that waits for leases, or for the node to have memory. Its turn lasts until then. */
  private record Postponed(Turn.Answer answer, RefereeWrites writes, long epoch) {}

  private @Nullable Postponed postponed;

  /** The match in which the saves that follow were made. */
  private long savesIn;

  public RefereeInput(
      Referee referee,
      RefereeFeed feed,
      RulesWrites rules,
      BotWrites bots,
      ThingChanges things,
      Match match,
      Starter starter,
      Frames frames,
      SaveInput saves,
      LeaseCheck leaseCheck,
      EntryIntake entries,
      RoomMemory memory,
      CheckpointSchedule checkpoints) {
    this.referee = referee;
    this.feed = feed;
    this.rules = rules;
    this.bots = bots;
    this.things = things;
    this.match = match;
    this.starter = starter;
    this.frames = frames;
    this.saves = saves;
    this.leaseCheck = leaseCheck;
    this.entries = entries;
    this.memory = memory;
    this.checkpoints = checkpoints;
  }

  /** Ends the referee's turn, with all of its answer or for now none. */
  public void take(byte[] answer, double now) {
    Turn.Answer parsed = Turn.Answer.parse(answer);
    leaseCheck.forget();
    take(parsed, entries.parse(parsed.progress()), now);
  }

  /** Call it now and then, and after every input while it waits for leases. */
  public void retry(double now) {
    Postponed waiting = postponed;
    postponed = null;
    if (waiting != null && referee.awaitsAnswer(waiting.epoch())) {
      take(waiting.answer(), waiting.writes(), now);
    } else {
      leaseCheck.forget();
    }
  }

  private void take(Turn.Answer answer, RefereeWrites writes, double now) {
    switch (leaseCheck.decide(writes, now)) {
      case TAKE -> takeIfItFits(answer, writes, now);
      case WAIT -> postponed = new Postponed(answer, writes, referee.epoch());
      case REPEAT -> referee.stop();
    }
  }

  private void takeIfItFits(Turn.Answer answer, RefereeWrites writes, double now) {
    List<BinaryMessage> messages = new ArrayList<>(answer.binaries().size());
    for (byte[] bytes : answer.binaries()) {
      WireReader in = WireReader.ofSnapshot(bytes);
      BinaryMessage message = BinaryMessage.parse(in);
      if (!memory.takes(message, in.heapBytes())) {
        postponed = new Postponed(answer, writes, referee.epoch());
        return;
      }
      messages.add(message);
    }
    Match.Phase before = match.phase();
    messages.forEach(message -> apply(message, now));
    entries.take(writes, match.phase() != before, now);
    answer.texts().forEach(text -> ask(ControlMessage.parse(text)));
    referee.turnEnded(answer.wantsTicks());
  }

  private void apply(BinaryMessage message, double now) {
    if (message instanceof Write write && write.datesSaves) {
      savesIn = write.match;
    } else if (message instanceof Write write && write.match == match.number()) {
      write(write, now);
    } else if (message instanceof BinaryMessage.Save save && savesIn == match.number()) {
      saves.saveForReferee(referee.request(save.id()), save.data());
    } else if (message instanceof BinaryMessage.Save save) {
      referee.request(save.id()).refuse("Another match has begun since that save.");
    }
  }

  private void write(Write write, double now) {
    rules.apply(write, (before, after) -> {}, now);
    if (write.changesRoom()) {
      checkpoints.refereeWrote();
    }
    for (BinaryMessage.Named effect : write.effects) {
      frames.addForAll(FrameWriter.effectSection(Referee.NUMBER, effect));
    }
    bots.apply(write, feed.interest(), true, effect -> true, now);
    for (Write.ThingChange change : write.things) {
      things.apply(feed.interest(), true, change, true, now);
    }
    rules.endMatchIfOver(write, now);
  }

  private void ask(ControlMessage message) {
    if (message instanceof ControlMessage.Start start) {
      starter.askForReferee(referee.request(start.id()), start);
    } else if (message instanceof ControlMessage.Peek peek) {
      referee.request(peek.id()).refuse("A referee has no save of its own.");
    } else if (message instanceof ControlMessage.LobbyChange change) {
      referee.request(change.id()).refuse("Only a player can do that.");
    }
  }
}
