package dev.roomhub.room;

import dev.roomhub.protocol.FrameWriter;
import dev.roomhub.state.ObjectValue;

/** One version of an object that moves by the clock, such as a shot. */
final class Thing {
  final String id;
  final int owner;
  final double time;
  final ObjectValue fields;
  final double endsAt;

  /** As it stands in a frame, encoded once for all readers. */
  final byte[] section;

  Thing(String id, int owner, double time, ObjectValue fields) {
    this.id = id;
    this.owner = owner;
    this.time = time;
    this.fields = fields;
    endsAt = time + 1000 * fields.number("life", Double.POSITIVE_INFINITY);
    section = FrameWriter.thingSection(id, owner, time, fields);
  }

  boolean isShot() {
    return "shot".equals(fields.text("kind"));
  }
}
