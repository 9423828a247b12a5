package dev.roomhub.room;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.state.Cost;
import dev.roomhub.state.ObjectValue;

/** One version of an object that moves by the clock, such as a shot. */
final class Thing extends Body {
  final String id;
  final int owner;
  final ObjectValue fields;
  final double endsAt;
  private final byte[] section;

  Thing(String id, int owner, double time, ObjectValue fields) {
    super(time, fields, Double.POSITIVE_INFINITY);
    this.id = id;
    this.owner = owner;
    this.fields = fields;
    endsAt = time + 1000 * fields.number("life", Double.POSITIVE_INFINITY);
    section = FrameWriter.thingSection(id, owner, time, fields);
  }

  @Override
  Object key() {
    return id;
  }

  @Override
  byte[] section() {
    return section;
  }

  boolean isShot() {
    return "shot".equals(fields.text("kind"));
  }

  /** Pages would work out a place for it that is not finite. */
  boolean isTooFast() {
    return Math.abs(fields.number("vx", 0))
            + Math.abs(fields.number("vy", 0))
            + Math.abs(fields.number("vrot", 0))
        > 1e100;
  }

  long heapBytes() {
    return Cost.heapBytes(fields) + 2L * section.length;
  }
}
