package dev.roomhub.room;

import dev.roomhub.protocol.Json;
import dev.roomhub.protocol.Spec;
import dev.roomhub.protocol.WireReader;
import dev.roomhub.protocol.WireWriter;
import java.util.random.RandomGenerator;

/** The parts that hold a room's state, wired together, and their snapshot. */
final class RoomParts {
  /** The first thing in a snapshot. A change to any {@code writeTo} needs a new one. */
  private static final int SNAPSHOT_FORMAT = 1;

  final String code;
  final Spec spec;
  final RoomOutput output;
  final Changes changes;
  final Roster roster;
  final HostDuty duty;
  final Match match;
  final HostState state = new HostState();
  final Things things = new Things();
  final World world;
  final Actions actions;
  final Frames frames;
  final SaveKeeper saves;
  final Idleness idleness;
  final Footprint footprint;

  /** The time that the ticks so far stand for. It falls behind the clock when the loop is busy. */
  double tickedMs;

  RoomParts(
      String code, Spec spec, RoomSettings settings, RoomOutput output, RandomGenerator random) {
    this.code = code;
    this.spec = spec;
    this.output = output;
    changes = new Changes(settings.durable());
    roster = new Roster(spec, random);
    duty = new HostDuty(roster);
    match = new Match(spec, roster, changes);
    actions = new Actions(roster, changes, output);
    world = new World(spec, roster, things);
    frames = new Frames(roster, duty, state, world, changes, output);
    saves = new SaveKeeper(spec, changes, output);
    idleness = new Idleness(settings, changes);
    footprint = new Footprint(this, settings.memory());
  }

  byte[] snapshot(double now) {
    WireWriter out = new WireWriter();
    out.writeUint(SNAPSHOT_FORMAT);
    out.writeString(code);
    out.writeString(spec.json());
    roster.writeTo(out);
    duty.writeTo(out);
    match.writeTo(out);
    state.writeTo(out);
    things.writeTo(out);
    saves.writeTo(out);
    idleness.writeTo(out, now);
    return out.toBytes();
  }

  static RoomParts restore(
      byte[] snapshot,
      double now,
      RoomSettings settings,
      RoomOutput output,
      RandomGenerator random) {
    WireReader in = WireReader.ofSnapshot(snapshot);
    long format = in.readUint();
    if (format != SNAPSHOT_FORMAT) {
      throw new IllegalArgumentException("This release cannot read snapshot format " + format);
    }
    RoomParts parts =
        new RoomParts(
            in.readString(), Spec.parse(Json.parse(in.readString())), settings, output, random);
    parts.roster.readFrom(in, now);
    parts.duty.readFrom(in);
    parts.match.readFrom(in);
    parts.state.readFrom(in);
    parts.things.readFrom(in);
    parts.saves.readFrom(in);
    parts.idleness.readFrom(in, now);
    return parts;
  }
}
