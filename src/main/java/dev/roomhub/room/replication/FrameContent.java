package dev.roomhub.room.replication;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.room.authority.Actions;
import dev.roomhub.room.authority.Authority;
import dev.roomhub.room.authority.RulesState;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.News;
import dev.roomhub.room.persistence.OutputGate;
import dev.roomhub.room.sources.PlayerSources;
import dev.roomhub.room.world.World;
import dev.roomhub.state.ObjectValue;
import java.util.List;

/**
 * What goes into frames: the part that all readers of a rate share, and each reader's own. The
 * latter is built from what that reader may see, so nothing has to be blanked out.
 */
public final class FrameContent {
  private final Roster roster;
  private final PlayerSources players;
  private final RulesState rules;
  private final Authority authority;
  private final Actions actions;
  private final World world;
  private final OutputGate gate;
  private final News news;

  public FrameContent(
      Roster roster,
      PlayerSources players,
      RulesState rules,
      Authority authority,
      Actions actions,
      World world,
      OutputGate gate,
      News news) {
    this.roster = roster;
    this.players = players;
    this.rules = rules;
    this.authority = authority;
    this.actions = actions;
    this.world = world;
    this.gate = gate;
    this.news = news;
  }

  /** What has changed since that rate's last frame. An open world's players are not in it. */
  void writeCommon(FrameWriter frame, int rate) {
    rules.shared().writeChanges(rate, frame);
    rules.pawns().source().writeChanges(rate, frame);
    for (Member member : withStreams()) {
      players.of(member).writeChanges(rate, frame);
    }
  }

  void writePrivate(FrameWriter frame, Reader reader, double now) {
    // A new host gets the secrets just ahead of the news, since a failover may yet undo its epoch.
    boolean told = reader.link().knowsEpoch(authority.epoch()) || !news.isHeld();
    writeSecrets(frame, reader, told && authority.isHost(reader.member()));
    writeReplies(frame, reader);
    world.interestOf(reader.member()).writeNews(frame, now);
    writeVerdicts(frame, reader, gate.latest());
  }

  /** Who won the things that the reader asked for. */
  void writeReplies(FrameWriter frame, Reader reader) {
    world.interestOf(reader.member()).writeReplies(frame, gate);
  }

  /** The verdicts that have passed the gate, as far as their writes are out: up to that stamp. */
  void writeVerdicts(FrameWriter frame, Reader reader, long sentStamp) {
    reader.writeVerdicts(frame, actions, Math.min(gate.highestPassing(), sentStamp));
  }

  /** All that the reader may see, in a form that depends on no earlier frame. */
  void writeWhole(FrameWriter copy, Reader reader, double now) {
    rules.shared().writeWhole(copy);
    rules.pawns().writeWhole(copy);
    if (world.hasView()) {
      world.writeEveryone(copy);
    } else {
      roster.members().forEach(member -> players.of(member).writeWhole(copy));
    }
    RulesState.Saved saved = rules.saved();
    if (saved != null) {
      copy.saved(saved.version(), saved.data());
    }
    reader.forgetSecrets();
    writeSecrets(copy, reader, authority.isHost(reader.member()));
    world.interestOf(reader.member()).writeWhole(copy, now);
  }

  private void writeSecrets(FrameWriter frame, Reader reader, boolean seesAll) {
    if (seesAll) {
      reader.writeSecrets(frame, rules.secrets(), rules.notes());
    } else {
      reader.writeSecrets(frame, reader.ownSecretIn(rules.secrets()), ObjectValue.EMPTY);
    }
  }

  /** Nobody reads that rate. */
  void pause(int rate) {
    rules.shared().pause(rate);
    rules.pawns().source().pause(rate);
    for (Member member : withStreams()) {
      players.of(member).pause(rate);
    }
  }

  /** A newcomer to a rate has no path table, so the rate numbers its paths afresh. */
  void restart(int rate) {
    rules.shared().restart(rate);
    rules.pawns().source().restart(rate);
    withStreams().forEach(member -> players.of(member).restart(rate));
  }

  /** An open world's players go out as poses. */
  private List<Member> withStreams() {
    return world.hasView() ? List.of() : roster.members();
  }
}
