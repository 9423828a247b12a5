package dev.roomhub.cluster.quick;

import dev.roomhub.cluster.directory.Ownership;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What this node's rooms of one game offer. They are kept in order, since there can be many. */
final class OwnOffers {
  /** The rest move up as these fill. */
  static final int MOST_SHOWN = 128;

  private final Map<Ownership, Offer> byRoom = new HashMap<>();
  private final NavigableSet<Offer> inOrder = new TreeSet<>(Offer.BEST_FIRST);

  void set(Ownership room, @Nullable Offer offer) {
    Offer before = offer == null ? byRoom.remove(room) : byRoom.put(room, offer);
    if (before != null) {
      inOrder.remove(before);
    }
    if (offer != null) {
      inOrder.add(offer);
    }
  }

  List<Offer> best() {
    return inOrder.stream().limit(MOST_SHOWN).toList();
  }

  boolean isEmpty() {
    return byRoom.isEmpty();
  }
}
