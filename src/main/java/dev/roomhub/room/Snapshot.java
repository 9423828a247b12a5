package dev.roomhub.room;

import dev.roomhub.protocol.codec.Json;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.About;
import dev.roomhub.protocol.control.Spec;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/**
 * A room as bytes: a format number, a base whose layout never changes, and then numbered sections.
 *
 * <p>New state is a new line in {@link #sections}, or fields at the end of a section that are read
 * only if it has more. A reader passes over what it does not know, and a part whose section is
 * missing keeps its defaults, so nodes of different releases can take each other's rooms.
 */
final class Snapshot {
  /** It rises only for a room that a release which passed over its sections would run wrongly. */
  private static final int FORMAT = 1;

  /** Its number is stored, and so is never given to anything else. */
  private record Section(int number, Consumer<WireWriter> write, Consumer<WireReader> read) {}

  private Snapshot() {}

  private static List<Section> sections(RoomParts room, boolean isLast) {
    return List.of(
        new Section(1, room.leadership::writeTo, room.leadership::readFrom),
        new Section(2, room.removals::writeTo, room.removals::readFrom),
        new Section(3, room.savedGames::writeTo, room.savedGames::readFrom),
        new Section(4, out -> room.saves.writeUnsavedTo(out, isLast), room.saves::readUnsavedFrom),
        new Section(
            5,
            out -> {
              out.writeString(room.about.title());
              out.writeString(room.about.link());
            },
            in -> room.about = new About(in.readString(), in.readString())));
  }

  /** {@code isLast}: the room does nothing more on this node. */
  static byte[] of(RoomParts room, double now, boolean isLast) {
    WireWriter out = new WireWriter();
    out.writeUint(FORMAT);
    out.writeString(room.code);
    out.writeString(room.spec.json());
    room.roster.writeTo(out);
    room.duty.writeTo(out);
    room.match.writeTo(out);
    room.state.writeTo(out);
    room.things.writeTo(out);
    room.saves.writeTo(out);
    room.idleness.writeTo(out, now);
    for (Section section : sections(room, isLast)) {
      WireWriter body = new WireWriter();
      section.write().accept(body);
      out.writeUint(section.number());
      out.writeBytes(body.toBytes());
    }
    return out.toBytes();
  }

  /** {@code emptyRoom} makes the parts for a code and a spec. */
  static RoomParts restore(
      byte[] snapshot, double now, BiFunction<String, Spec, RoomParts> emptyRoom) {
    WireReader in = WireReader.ofSnapshot(snapshot);
    long format = in.readUint();
    if (format != FORMAT) {
      throw new IllegalArgumentException("This release cannot read snapshot format " + format);
    }
    RoomParts room = emptyRoom.apply(in.readString(), Spec.parse(Json.parse(in.readString())));
    room.roster.readFrom(in, now);
    room.duty.readFrom(in);
    room.match.readFrom(in);
    room.state.readFrom(in);
    room.things.readFrom(in);
    room.saves.readFrom(in);
    room.idleness.readFrom(in, now);

    // What holds where the sections are missing.
    room.leadership.passTo(room.roster.find(longestIn -> true));
    room.removals.forgetAll(now);

    List<Section> known = sections(room, false);
    while (in.hasMore()) {
      int number = in.readSmall();
      WireReader body = WireReader.ofSnapshot(in.readBytes());
      known.stream()
          .filter(each -> each.number() == number)
          .forEach(each -> each.read().accept(body));
    }
    return room;
  }
}
