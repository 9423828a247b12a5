package dev.roomhub.cluster.relay;

import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.Route;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.protocol.Refusal;
import io.netty.util.collection.LongObjectHashMap;
import java.util.HashSet;
import java.util.Set;

/** Another node, and the sockets that cross between it and this one. */
final class Peer {
  private final int number;
  private final PeerStream stream;

  /** This node's sockets whose rooms are over there. */
  private final Set<Long> outboundLinks = new HashSet<>();

  /** Its sockets whose rooms are here. */
  private final LongObjectHashMap<Route> inboundLinks = new LongObjectHashMap<>();

  private volatile Load load = Load.UNKNOWN;
  private long heardAt = System.nanoTime();

  Peer(int number, PeerStream stream) {
    this.number = number;
    this.stream = stream;
  }

  /** What stands for it in the {@link Links} of its sockets. */
  int number() {
    return number;
  }

  PeerStream stream() {
    return stream;
  }

  /** Any thread may ask. */
  Load load() {
    return load;
  }

  void heard(Load reported, long nanos) {
    load = reported;
    heardAt = nanos;
  }

  long silentNanos(long nanos) {
    return nanos - heardAt;
  }

  boolean hasSockets() {
    return !outboundLinks.isEmpty() || !inboundLinks.isEmpty();
  }

  void addOutbound(long link) {
    outboundLinks.add(link);
  }

  void removeOutbound(long link) {
    outboundLinks.remove(link);
  }

  long[] outboundLinks() {
    return outboundLinks.stream().mapToLong(Long::longValue).toArray();
  }

  void addInbound(long link, Route route) {
    inboundLinks.put(link, route);
  }

  /** Passes on what one of its sockets has for a room here. */
  void toLocalRoom(ToRoom message) {
    long link = message.link();
    Route route =
        message instanceof ToRoom.Drop ? inboundLinks.remove(link) : inboundLinks.get(link);
    if (route == null) {
      return;
    }
    try {
      route.send(message);
    } catch (Refusal tooMuch) {
      refuse(link, tooMuch);
    }
  }

  void refuse(long link, Refusal refusal) {
    toLocalRoom(new ToRoom.Drop(link));
    stream.batch().add(ToPage.Close.refused(link, refusal), number);
  }

  /** Takes its share of what a room here has for its readers. */
  void deliver(ToPage item) {
    for (long link : item.links()) {
      if (Links.peer(link) == number) {
        stream.batch().add(item, number);
        return;
      }
    }
  }

  /** Rooms here see its sockets drop. */
  void dropInbound() {
    inboundLinks.forEach((link, route) -> route.send(new ToRoom.Drop(link)));
    inboundLinks.clear();
  }
}
