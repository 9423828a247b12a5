package dev.roomhub.cluster.quick;

import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;

/**
 * The answer to an {@link Ask}: a room, and the node that has it.
 *
 * @param opening the room may not be there yet, and whoever comes first is to make it
 */
record Place(Offer room, String node, boolean opening) {
  void writeTo(FieldWriter out) {
    room.writeTo(out);
    out.text(node).flag(opening);
  }

  static Place read(FieldReader in) {
    return new Place(Offer.read(in), in.text(), in.flag());
  }
}
