package dev.roomhub.cluster.quick;

import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One game's places: what each node's rooms offer, the rooms that are about to be made, and who is
 * on the way to which. Nobody waits in it, and rooms check each newcomer themselves, so its loss
 * only leaves some rooms less full.
 */
final class Places {
  /**
   * As long as a page waits for its room. A shorter hold would give places twice just when nodes
   * lag, and so make more work for them.
   */
  static final long HOLD_MS = 15_000;

  /** Nodes repeat their offers far sooner. */
  static final long OFFER_MS = 10_000;

  /** Past this the oldest is forgotten, and with its last hold a room that is still to be made. */
  static final int MOST_HOLDS = 4_096;

  private record Offers(long since, List<Offer> rooms) {}

  /** {@code via} is the hash of the node with the player's socket, and the hold dies with that. */
  private record Hold(String code, int via, long since) {}

  private final Map<String, Offers> offersByNode = new LinkedHashMap<>();
  private final Map<String, Place> openingsByCode = new LinkedHashMap<>();
  private final Map<Long, Hold> holdsByTicket = new LinkedHashMap<>();

  /** Gives a place for each of the visit's asks, in their order. */
  List<Place> serve(Visit visit) {
    takeNews(visit);
    forgetOld(visit.now(), visit.living().stream().map(String::hashCode).toList());
    List<Place> given = visit.asks().isEmpty() ? List.of() : handOut(visit);
    while (holdsByTicket.size() > MOST_HOLDS) {
      holdsByTicket.remove(holdsByTicket.keySet().iterator().next());
    }
    openingsByCode.keySet().retainAll(heldByCode().keySet());
    return given;
  }

  boolean isEmpty() {
    return offersByNode.isEmpty() && holdsByTicket.isEmpty();
  }

  private void takeNews(Visit visit) {
    offersByNode.put(visit.node(), new Offers(visit.now(), visit.offers()));
    visit.offers().forEach(offer -> openingsByCode.remove(offer.code()));
    for (Visit.Arrival arrival : visit.arrivals()) {
      openingsByCode.remove(arrival.code());
      holdsByTicket.computeIfPresent(
          arrival.ticket(), (ticket, hold) -> hold.code.equals(arrival.code()) ? null : hold);
    }
  }

  /** A merge can turn the cluster's time back. */
  private void forgetOld(long now, List<Integer> living) {
    offersByNode
        .values()
        .removeIf(offers -> offers.rooms.isEmpty() || Math.abs(now - offers.since) >= OFFER_MS);
    holdsByTicket
        .values()
        .removeIf(hold -> Math.abs(now - hold.since) >= HOLD_MS || !living.contains(hold.via));
    openingsByCode.keySet().retainAll(heldByCode().keySet());
  }

  private Map<String, Integer> heldByCode() {
    Map<String, Integer> held = new HashMap<>();
    holdsByTicket.values().forEach(hold -> held.merge(hold.code, 1, Integer::sum));
    return held;
  }

  private List<Place> handOut(Visit visit) {
    Map<String, Place> rooms = roomsOn(visit.living());
    Map<String, Integer> held = heldByCode();
    NavigableSet<Offer> unheld = new TreeSet<>(Offer.BEST_FIRST);
    rooms.forEach(
        (code, place) -> addIfFree(unheld, place.room().less(held.getOrDefault(code, 0))));

    List<Place> given = new ArrayList<>();
    for (Ask ask : visit.asks()) {
      Hold before = holdsByTicket.remove(ask.ticket());
      Place place = before == null ? null : rooms.get(before.code);
      if (place == null || !ask.takes(place.room())) {
        place = takeBest(ask, unheld, rooms);
      }
      holdsByTicket.put(
          ask.ticket(), new Hold(place.room().code(), visit.node().hashCode(), visit.now()));
      given.add(place);
    }
    return given;
  }

  private Place takeBest(Ask ask, NavigableSet<Offer> unheld, Map<String, Place> rooms) {
    Offer best = unheld.stream().filter(ask::takes).findFirst().orElse(ask.spare());
    unheld.remove(best);
    addIfFree(unheld, best.less(1));
    return rooms.computeIfAbsent(best.code(), code -> open(ask));
  }

  private Place open(Ask ask) {
    Place opening = new Place(ask.spare(), ask.home(), true);
    openingsByCode.put(ask.spare().code(), opening);
    return opening;
  }

  private static void addIfFree(NavigableSet<Offer> unheld, Offer room) {
    if (room.free() > 0) {
      unheld.add(room);
    }
  }

  /** The others are only passed over, since a node that has just started is news to some. */
  private Map<String, Place> roomsOn(List<String> nodes) {
    Map<String, Place> rooms = new HashMap<>(openingsByCode);
    rooms.values().removeIf(opening -> !nodes.contains(opening.node()));
    offersByNode.forEach(
        (node, offers) -> {
          if (nodes.contains(node)) {
            offers.rooms.forEach(room -> rooms.put(room.code(), new Place(room, node, false)));
          }
        });
    return rooms;
  }

  byte[] encode() {
    FieldWriter out = new FieldWriter(1024);
    out.list(
        offersByNode.entrySet(),
        each ->
            out.text(each.getKey())
                .int64(each.getValue().since)
                .list(each.getValue().rooms, room -> room.writeTo(out)));
    out.list(openingsByCode.values(), opening -> opening.writeTo(out));
    out.int32(holdsByTicket.size());
    holdsByTicket.forEach(
        (ticket, hold) -> out.int64(ticket).text(hold.code).int32(hold.via).int64(hold.since));
    return out.buffer().getBytes();
  }

  static Places decode(byte @Nullable [] bytes) {
    Places places = new Places();
    if (bytes == null) {
      return places;
    }
    FieldReader in = new FieldReader(bytes);
    for (int left = in.count(1); left > 0; left--) {
      places.offersByNode.put(in.text(), new Offers(in.int64(), in.list(() -> Offer.read(in))));
    }
    for (Place opening : in.list(() -> Place.read(in))) {
      places.openingsByCode.put(opening.room().code(), opening);
    }
    for (int left = in.count(1); left > 0; left--) {
      places.holdsByTicket.put(in.int64(), new Hold(in.text(), in.int32(), in.int64()));
    }
    return places;
  }
}
