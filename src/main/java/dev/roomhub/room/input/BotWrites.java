package dev.roomhub.room.input;

import dev.roomhub.protocol.binary.BinaryMessage;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.replication.Frames;
import dev.roomhub.room.sources.PlayerSources;
import dev.roomhub.room.world.Interest;
import dev.roomhub.room.world.ThingChanges;
import java.util.function.Predicate;

/** What the authority writes for bots. Pages get it as they get any player's. */
public final class BotWrites {
  private final Roster roster;
  private final PlayerSources players;
  private final ThingChanges things;
  private final Frames frames;

  public BotWrites(Roster roster, PlayerSources players, ThingChanges things, Frames frames) {
    this.roster = roster;
    this.players = players;
    this.things = things;
    this.frames = frames;
  }

  /**
   * A bot may have given way while the write was coming. {@code interest} is the authority's, which
   * {@code isCurrent} unless it waits for a full copy.
   */
  void apply(
      Write write,
      Interest interest,
      boolean isCurrent,
      Predicate<BinaryMessage.Named> allowsEffect,
      double now) {
    for (Write.ForBot<Write.Change> fields : write.botFields) {
      Member bot = roster.botByNumber(fields.member());
      if (bot != null) {
        players.write(bot, fields.section(), players.decode(bot, fields.section()), now);
      }
    }
    for (Write.ForBot<BinaryMessage.Named> effect : write.botEffects) {
      if (roster.botByNumber(effect.member()) != null && allowsEffect.test(effect.section())) {
        frames.addForAll(FrameWriter.effectSection(effect.member(), effect.section()));
      }
    }
    for (Write.ForBot<Write.ThingChange> thing : write.botThings) {
      if (roster.botByNumber(thing.member()) != null) {
        things.put(interest, isCurrent, thing.section(), thing.member(), now);
      } else {
        things.refuse(interest, thing.section());
      }
    }
  }
}
