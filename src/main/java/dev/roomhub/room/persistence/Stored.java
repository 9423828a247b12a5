package dev.roomhub.room.persistence;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;

/** A part of a room that has a place in its {@link Snapshot}. */
public interface Stored {
  /** A large section says its size first. It then needs no buffer, and can be part of a delta. */
  interface Sized extends Stored {
    int storedBytes();
  }

  void writeTo(WireWriter out, double now);

  /** Called on a part that is still empty, after those that come before it in the snapshot. */
  void readFrom(WireReader in, double now);

  /** Called first on the part of a section, since a snapshot of an older release may lack that. */
  default void assumeDefaults(double now) {}
}
