package dev.roomhub.cluster.quick;

import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;
import java.util.List;

/**
 * One player's request for a place.
 *
 * @param ticket the same each time that a page asks, so that it never holds two places
 * @param passed the codes of rooms that are of no use to this player
 * @param spare the room to open if no other will do
 * @param home the node for that room
 */
record Ask(long ticket, List<Integer> wanted, List<String> passed, Offer spare, String home) {
  boolean takes(Offer room) {
    return room.has(wanted) && !passed.contains(room.code());
  }

  void writeTo(FieldWriter out) {
    out.int64(ticket).list(wanted, out::int32).list(passed, out::text);
    spare.writeTo(out);
    out.text(home);
  }

  static Ask read(FieldReader in) {
    return new Ask(in.int64(), in.list(in::int32), in.list(in::text), Offer.read(in), in.text());
  }
}
