package dev.roomhub.room.authority;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.membership.Member;
import dev.roomhub.room.persistence.Stored;
import dev.roomhub.room.sources.Source;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.Objects;

/**
 * What the rules keep of each player: the input that they applied last, and the fields that they
 * have set. It is a tree that every page gets, and docs/protocol.md has its shape.
 */
public final class Pawns implements Stored {
  private final Spec spec;
  private Source source = empty();

  Pawns(Spec spec) {
    this.spec = spec;
  }

  private static Source empty() {
    return new Source(FrameWriter.PAWNS, ObjectValue.EMPTY);
  }

  public Source source() {
    return source;
  }

  /** A game that has none is sent no word of them. */
  public void writeWhole(FrameWriter copy) {
    if (source.value().size() > 0) {
      source.writeWhole(copy);
    }
  }

  /** Whether the rules apply inputs, step by step. */
  public boolean takeInputs() {
    return source.value().get("time") != null;
  }

  /** Whether the game has a {@code move}, so that no page may write its own fields. */
  public boolean ownFields() {
    return source.value().get("moves") != null;
  }

  /** The number of that member's last input whose effects the room has. */
  double lastApplied(Member member) {
    return playersIn(source.value()).get(member.id()) instanceof ObjectValue pawn
        ? pawn.number("ack", 0)
        : 0;
  }

  /**
   * What a change makes of them. Nothing takes effect yet.
   *
   * @throws Refusal when a field is not as it was declared
   */
  @SuppressWarnings("ReferenceEquality") // What a write leaves alone is the same object.
  ObjectValue decode(Write.Change change) {
    ObjectValue next = source.decode(change);
    if (next.jsonBytes() > Limits.STATE_BYTES) {
      throw Refusal.overLimit("the fields that the rules set are at most 512 KB");
    }
    ObjectValue before = playersIn(source.value());
    ObjectValue players = playersIn(next);
    for (int i = 0; i < players.size(); i++) {
      Value pawn = players.valueAt(i);
      if (pawn != before.get(players.keyAt(i)) && !isAsDeclared(pawn)) {
        throw Refusal.malformed("a pawn whose fields or input are not as they were declared");
      }
    }
    return next;
  }

  private boolean isAsDeclared(Value value) {
    return value instanceof ObjectValue pawn
        && spec.player().allows(partOf(pawn, "fields"))
        && spec.input().allows(partOf(pawn, "input"));
  }

  private static Value partOf(ObjectValue tree, String key) {
    return Objects.requireNonNullElse(tree.get(key), ObjectValue.EMPTY);
  }

  private static ObjectValue playersIn(ObjectValue tree) {
    if (partOf(tree, "players") instanceof ObjectValue players) {
      return players;
    }
    throw Refusal.malformed("pawns whose players are no object");
  }

  void clear() {
    source = empty();
  }

  @Override
  public void writeTo(WireWriter out, double now) {
    source.writeTo(out);
  }

  @Override
  public void readFrom(WireReader in, double now) {
    source = Source.read(FrameWriter.PAWNS, in);
  }
}
