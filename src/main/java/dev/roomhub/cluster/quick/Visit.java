package dev.roomhub.cluster.quick;

import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;
import java.util.List;

/**
 * All that one node has to tell and to ask about one game. Offers and arrivals travel together, so
 * that no player counts both as on the way and as in the room, or as neither.
 *
 * @param living the nodes that this one sees
 * @param now the cluster's time
 * @param offers these replace the node's earlier ones
 */
record Visit(
    String node,
    List<String> living,
    long now,
    List<Offer> offers,
    List<Arrival> arrivals,
    List<Ask> asks) {

  /** A room has let in, or turned away, the player with that ticket. */
  record Arrival(long ticket, String code) {}

  byte[] encode() {
    FieldWriter out = new FieldWriter(1024);
    out.text(node).list(living, out::text).int64(now).list(offers, offer -> offer.writeTo(out));
    out.list(arrivals, arrival -> out.int64(arrival.ticket).text(arrival.code));
    return out.list(asks, ask -> ask.writeTo(out)).buffer().getBytes();
  }

  static Visit decode(byte[] bytes) {
    FieldReader in = new FieldReader(bytes);
    return new Visit(
        in.text(),
        in.list(in::text),
        in.int64(),
        in.list(() -> Offer.read(in)),
        in.list(() -> new Arrival(in.int64(), in.text())),
        in.list(() -> Ask.read(in)));
  }
}
