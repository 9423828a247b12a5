package dev.roomhub.room.input;

import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.protocol.Refusal;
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
import dev.roomhub.room.replication.Frames;
import dev.roomhub.room.replication.RefereeFeed;
import dev.roomhub.room.saves.MatchSaves;
import dev.roomhub.room.world.ThingChanges;

/** Applies what a referee answers to its turns. It is the operator's code, so it has no quotas. */
public final class RefereeInput {
  private final String gameVersion;
  private final Referee referee;
  private final RefereeFeed feed;
  private final RulesWrites rules;
  private final ThingChanges things;
  private final Match match;
  private final Starter starter;
  private final Frames frames;
  private final MatchSaves saves;
  private final RoomMemory memory;
  private final CheckpointSchedule checkpoints;

  /** The match in which the saves that follow were made. */
  private long savesIn;

  public RefereeInput(
      String gameVersion,
      Referee referee,
      RefereeFeed feed,
      RulesWrites rules,
      ThingChanges things,
      Match match,
      Starter starter,
      Frames frames,
      MatchSaves saves,
      RoomMemory memory,
      CheckpointSchedule checkpoints) {
    this.gameVersion = gameVersion;
    this.referee = referee;
    this.feed = feed;
    this.rules = rules;
    this.things = things;
    this.match = match;
    this.starter = starter;
    this.frames = frames;
    this.saves = saves;
    this.memory = memory;
    this.checkpoints = checkpoints;
  }

  /**
   * Ends the referee's turn.
   *
   * @throws Refusal when the room cannot take a write, on which the referee's next would build
   */
  public void take(byte[] answer, double now) {
    referee.turnEnded(
        Turn.read(
            answer,
            new Turn.Answer() {
              @Override
              public void text(String message) {
                ask(ControlMessage.parse(message));
              }

              @Override
              public void binary(byte[] message) {
                apply(message, now);
              }
            }));
  }

  private void apply(byte[] bytes, double now) {
    WireReader in = WireReader.ofMessage(bytes);
    BinaryMessage message = BinaryMessage.parse(in);
    if (!memory.takes(message, in.heapBytes())) {
      throw MemoryBudget.exhausted();
    }
    if (message instanceof Write write && write.datesSaves) {
      savesIn = write.match;
    } else if (message instanceof Write write && write.match == match.number()) {
      write(write, now);
    } else if (message instanceof BinaryMessage.Save save && savesIn == match.number()) {
      saves.save(referee.request(save.id()), save.data(), gameVersion);
    } else if (message instanceof BinaryMessage.Save save) {
      referee.request(save.id()).refuse("Another match has begun since that save.");
    }
  }

  private void write(Write write, double now) {
    rules.apply(write, (before, after) -> {}, now);
    if (write.shared != null || write.adds()) {
      checkpoints.refereeWrote();
    }
    for (BinaryMessage.Named effect : write.effects) {
      frames.addForAll(FrameWriter.effectSection(Referee.NUMBER, effect));
    }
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
