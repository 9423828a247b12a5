package dev.roomhub.room.world;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.state.Cost;
import dev.roomhub.state.ObjectValue;

/** One version of an object that moves by the clock, such as a shot. */
final class Thing extends Body {
  private final String id;
  private final int owner;
  private final ObjectValue fields;
  private final double endsAt;
  private final byte[] section;

  Thing(String id, int owner, double time, ObjectValue fields) {
    super(time, fields, Double.POSITIVE_INFINITY);
    this.id = id;
    this.owner = owner;
    this.fields = fields;
    endsAt = time + 1000 * fields.number("life", Double.POSITIVE_INFINITY);
    section = FrameWriter.thingSection(id, owner, time, fields);
  }

  String id() {
    return id;
  }

  /** The number of the member who made it, or to whom it has passed. */
  int owner() {
    return owner;
  }

  boolean hasEnded(double now) {
    return endsAt <= now;
  }

  Thing passedTo(int heir) {
    return new Thing(id, heir, time(), fields);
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

  /** It is stored as its section without the tag, which spares a snapshot all encoding. */
  static Thing read(WireReader in) {
    return new Thing(in.readString(), in.readSmall(), in.readTime(), in.readObject());
  }
}
