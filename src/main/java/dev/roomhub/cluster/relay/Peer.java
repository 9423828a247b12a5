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
  final int number;
  final PeerStream stream;

  /** This node's sockets whose rooms are over there. */
  final Set<Long> guests = new HashSet<>();

  /** Its sockets whose rooms are here. */
  final LongObjectHashMap<Route> visitors = new LongObjectHashMap<>();

  volatile Load load = Load.UNKNOWN;
  long heardAt = System.nanoTime();

  Peer(int number, PeerStream stream) {
    this.number = number;
    this.stream = stream;
  }

  boolean hasSockets() {
    return !guests.isEmpty() || !visitors.isEmpty();
  }

  /** Passes on what one of its sockets has for a room here. */
  void visit(ToRoom message) {
    long link = message.link();
    Route route = message instanceof ToRoom.Drop ? visitors.remove(link) : visitors.get(link);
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
    visit(new ToRoom.Drop(link));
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
  void dropVisitors() {
    visitors.forEach((link, route) -> route.send(new ToRoom.Drop(link)));
    visitors.clear();
  }
}
