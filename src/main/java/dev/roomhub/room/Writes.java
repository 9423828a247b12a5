package dev.roomhub.room;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.BinaryMessage.Named;
import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Write;
import dev.roomhub.protocol.codec.Delta;
import dev.roomhub.protocol.codec.DeltaDecoder;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ObjectValue;
import org.jspecify.annotations.Nullable;

/** Applies a page's write, and so enforces who may write what. */
final class Writes {
  /** What an effect costs its sender at least, which bounds their number too. */
  private static final int LEAST_EFFECT_BYTES = 32;

  private final RoomParts room;

  Writes(RoomParts room) {
    this.room = room;
  }

  boolean comesFromHost(Member sender, Write write) {
    return room.duty.isHost(sender) && write.epoch == room.duty.epoch();
  }

  void apply(Member sender, Reader reader, Write write, double now) {
    if (write.datesSaves) {
      reader.saveTerm = new Reader.Term(write.match, write.epoch);
    }
    if (write.beat) {
      sender.lastBeat = now;
    }
    if (write.active) {
      room.idleness.activity(now);
    }
    if (write.match != room.match.number()) {
      return;
    }
    boolean hosts = comesFromHost(sender, write);
    // All that can be refused comes before the first change.
    Write.Change own = write.fields;
    ObjectValue fields = own == null ? null : room.spec.player().conform(sender.fields.decode(own));
    if ((own != null && own.snap() != null)
        || (write.shared != null && write.shared.snap() != null)) {
      sender.effort.snapped(room.tickedMs);
    }
    if (hosts) {
      applyHostSections(sender, write, now);
    }
    if (own != null && fields != null) {
      sender.fields.write(own, fields, now);
      room.changes.state();
    }
    for (Named effect : write.effects) {
      double cost =
          Math.max(LEAST_EFFECT_BYTES, effect.data().jsonBytes() + effect.name().length());
      if (sender.effectBytes.take(cost, now)) {
        room.frames.addForAll(FrameWriter.effectSection(sender.number, effect));
      }
    }
    for (Write.ThingChange change : write.things) {
      changeThing(sender, reader, change, hosts, now);
    }
    if (hosts && write.result != null) {
      room.match.end(write.result, now);
    }
  }

  private void applyHostSections(Member host, Write write, double now) {
    HostState state = room.state;
    ObjectValue shared =
        write.shared == null ? state.shared.value() : state.shared.decode(write.shared);
    ObjectValue secrets = decode(write.secrets, state.secrets);
    ObjectValue notes = decode(write.notes, state.notes);
    check(shared, secrets, notes);
    host.effort.wrote(state.shared.value(), shared, room.tickedMs);
    host.effort.wrote(state.secrets, secrets, room.tickedMs);
    host.effort.wrote(state.notes, notes, room.tickedMs);
    if (write.shared != null) {
      state.shared.write(write.shared, shared, now);
    }
    state.secrets = secrets;
    state.notes = notes;
    write.rulings.forEach(room.actions::rule);
    if (write.shared != null || write.secrets != null || write.notes != null) {
      room.changes.state();
    }
  }

  private static ObjectValue decode(@Nullable Delta delta, ObjectValue before) {
    return delta == null ? before : new DeltaDecoder().apply(delta, before);
  }

  private static void check(ObjectValue shared, ObjectValue secrets, ObjectValue notes) {
    int braces = ObjectValue.EMPTY.jsonBytes();
    if (shared.jsonBytes() + secrets.jsonBytes() - braces > Limits.STATE_BYTES) {
      throw Refusal.overLimit("shared state with secrets is at most 512 KB");
    }
    if (notes.jsonBytes() > Limits.NOTES_BYTES) {
      throw Refusal.overLimit("notes are at most 64 KB");
    }
    if (shared.get("set") != null || secrets.get("set") != null || notes.get("set") != null) {
      throw Refusal.malformed("the key set at the top of the state");
    }
  }

  private void changeThing(
      Member sender, Reader reader, Write.ThingChange change, boolean hosts, double now) {
    boolean mayAct = hosts || !room.match.isWatcher(sender);
    String id = change.id();
    if (change.fields() == null) {
      // Where a host judges hits, a player must not wipe out the shot that is coming for them.
      Thing thing = room.things.get(id);
      boolean isTheHosts = thing != null && thing.isShot() && !room.spec.dropIn();
      if (mayAct && (hosts || !isTheHosts)) {
        reader.sight.replyGone(id, room.things.remove(id, sender, now, !isTheHosts));
      } else {
        reader.sight.replyGone(id, 0);
        reader.sight.replyAfresh(id);
      }
    } else {
      double time = Math.min(change.time(), now + Source.NEWEST_MS);
      Thing thing = new Thing(id, sender.number, time, change.fields());
      if (!mayAct || thing.isTooFast() || !room.things.put(thing)) {
        reader.sight.replyGone(id, 0);
      } else if (!thing.equals(room.things.get(id))) {
        // It has passed to someone else, or the hub has a newer one: the page starts from that.
        reader.sight.replyAfresh(id);
      } else if (reader.isCurrent()) {
        reader.sight.madeByReader(thing);
      }
    }
    room.changes.state();
  }
}
