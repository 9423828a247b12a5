package dev.roomhub.cluster.quick;

import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;
import dev.roomhub.protocol.control.Selectables;
import java.util.Comparator;
import java.util.List;

/**
 * The free places of one quick room.
 *
 * @param settings as {@link Selectables#indexesOf} has them, which is short whatever a game
 *     declares
 */
record Offer(String code, int free, boolean playing, List<Integer> settings) {
  /** Waiting before playing, then the fullest. */
  static final Comparator<Offer> BEST_FIRST =
      Comparator.comparing(Offer::playing).thenComparingInt(Offer::free).thenComparing(Offer::code);

  Offer less(int places) {
    return new Offer(code, free - places, playing, settings);
  }

  boolean has(List<Integer> wanted) {
    for (int i = 0; i < wanted.size(); i++) {
      if (wanted.get(i) != Selectables.MISSING && !wanted.get(i).equals(settings.get(i))) {
        return false;
      }
    }
    return true;
  }

  void writeTo(FieldWriter out) {
    out.text(code).int32(free).flag(playing).list(settings, out::int32);
  }

  static Offer read(FieldReader in) {
    return new Offer(in.text(), in.int32(), in.flag(), in.list(in::int32));
  }
}
