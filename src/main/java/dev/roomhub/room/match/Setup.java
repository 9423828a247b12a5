package dev.roomhub.room.match;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Link;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.membership.MemberListener;
import dev.roomhub.room.membership.PerMember;
import dev.roomhub.room.membership.Roster;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.state.ObjectValue;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The room's settings and each player's choices. Both outlast a match. */
public final class Setup implements MemberListener, Stored {
  private final Spec spec;
  private final Roster roster;

  /** Null until a member's first join has said. */
  private final PerMember<@Nullable ObjectValue> choices;

  private ObjectValue settings;

  public Setup(Spec spec, Roster roster) {
    this.spec = spec;
    this.roster = roster;
    settings = spec.settings().initial();
    choices = roster.perMember(each -> each.isBot() ? spec.choices().variant(each.number()) : null);
  }

  /** Whether the game has any of the options that set a room up. */
  public boolean isInUse() {
    return !spec.settings().isEmpty() || !spec.choices().isEmpty() || !spec.lateJoin();
  }

  public ObjectValue settings() {
    return settings;
  }

  /** False, and nothing changes, unless all of the patch is declared. */
  public boolean set(ObjectValue patch) {
    boolean allowed = spec.settings().allows(patch);
    settings = allowed ? spec.settings().patched(settings, patch) : settings;
    return allowed;
  }

  /** Likewise. */
  public boolean choose(Member member, ObjectValue patch) {
    boolean allowed = spec.choices().allows(patch);
    if (allowed) {
      choices.set(member, spec.choices().patched(choicesOf(member), patch));
    }
    return allowed;
  }

  public ObjectValue choicesOf(Member member) {
    return Objects.requireNonNullElse(choices.of(member), spec.choices().initial());
  }

  @Override
  public void connected(Member member, Link link, Join join) {
    if (choices.of(member) == null) {
      choices.set(member, join.choices());
    }
  }

  /** Adds its fields to a room message. */
  public void describe(ObjectNode room) {
    if (!spec.settings().isEmpty()) {
      room.set("settings", Json.toNode(settings));
    }
  }

  /** And to a player in one. */
  public void describe(Member member, ObjectNode player) {
    if (!spec.choices().isEmpty()) {
      player.set("choices", Json.toNode(choicesOf(member)));
    }
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    out.writeValue(settings);
    roster.members().forEach(member -> out.writeValue(choicesOf(member)));
  }

  @Override
  public void readFrom(WireReader in, double now) {
    settings = in.readObject();
    roster.members().forEach(member -> choices.set(member, in.readObject()));
  }
}
