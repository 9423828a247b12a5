package dev.roomhub.cluster.quick;

import dev.roomhub.cluster.directory.Ownership;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What this node's rooms of one game offer. They are kept in order, since there can be many. */
final class OwnOffers {
  /** The rest move up as these fill. */
  static final int BEST_SHOWN = 128;

  /** So that those who ask for rare settings at the same moment meet, however many rooms wait. */
  static final int LATEST_SHOWN = 64;

  private record Numbered(Offer offer, long number) {}

  private final Map<Ownership, Numbered> byRoom = new HashMap<>();
  private final NavigableSet<Numbered> bestFirst =
      new TreeSet<>(Comparator.comparing(Numbered::offer, Offer.BEST_FIRST));
  private final NavigableSet<Numbered> latestFirst =
      new TreeSet<>(Comparator.comparingLong(Numbered::number).reversed());
  private long changes;

  void set(Ownership room, @Nullable Offer offer) {
    Numbered before = byRoom.remove(room);
    if (before != null) {
      bestFirst.remove(before);
      latestFirst.remove(before);
    }
    if (offer != null) {
      Numbered next = new Numbered(offer, ++changes);
      byRoom.put(room, next);
      bestFirst.add(next);
      latestFirst.add(next);
    }
  }

  List<Offer> shown() {
    return Stream.concat(
            bestFirst.stream().limit(BEST_SHOWN), latestFirst.stream().limit(LATEST_SHOWN))
        .map(Numbered::offer)
        .distinct()
        .toList();
  }

  boolean isEmpty() {
    return byRoom.isEmpty();
  }
}
