package dev.roomhub.protocol.codec;

import dev.roomhub.state.Container;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.Value;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Works out which items of a list outlast a change. align.ts searches in the same order. */
final class Alignment {
  static final int NEW = -1;

  /** The search may compare each item this often, so no pair of lists makes it quadratic. */
  private static final int WORK_FOR_AN_ITEM = 8;

  private static final int SPARE_ITEMS = 32;
  private static final int WORK_FOR_AN_EDIT = 12;

  /** A place in each list, just past an item that was changed, removed or added. */
  private record Edit(int from, int to, @Nullable Edit previous) {}

  private Alignment() {}

  /**
   * For each item of {@code next}, its index in {@code old}, or {@link #NEW}. Indexes rise, with as
   * few edits as can be. If those are too many to find, the items before the common end are paired
   * in order.
   */
  static int[] of(ListValue old, ListValue next) {
    int oldEnd = old.size();
    int nextEnd = next.size();
    int[] places = new int[nextEnd];
    Arrays.fill(places, NEW);
    while (oldEnd > 0 && nextEnd > 0 && same(old.valueAt(oldEnd - 1), next.valueAt(nextEnd - 1))) {
      places[--nextEnd] = --oldEnd;
    }
    for (Edit edit = search(old, oldEnd, next, nextEnd); edit != null; edit = edit.previous) {
      for (int from = edit.from, to = edit.to; from < oldEnd && to < nextEnd; from++, to++) {
        places[to] = from;
      }
      oldEnd = edit.from;
      nextEnd = edit.to;
    }
    return places;
  }

  /** Never looks inside an item: a change keeps the identity of all that it leaves alone. */
  @SuppressWarnings("ReferenceEquality")
  static boolean same(Value old, Value next) {
    return old == next || (!(next instanceof Container) && next.equals(old));
  }

  /** Spares a search that finds nothing for a list whose items all move, frame after frame. */
  private static boolean keepsAQuartile(ListValue old, ListValue next) {
    for (int quarters = 1; quarters < 4 && next.size() > 0; quarters++) {
      Value item = next.valueAt(next.size() * quarters / 4);
      for (int i = 0; i < old.size(); i++) {
        if (same(old.valueAt(i), item)) {
          return true;
        }
      }
    }
    return false;
  }

  /** The last edit on the shortest way to the end of either list, or none past the work allowed. */
  private static Edit search(ListValue old, int oldEnd, ListValue next, int nextEnd) {
    Edit start = new Edit(0, 0, null);
    if (!keepsAQuartile(old, next)) {
      return start;
    }
    Queue<Edit> queue = new ArrayDeque<>();
    queue.add(start);
    Map<Integer, Integer> reachedByShift = new HashMap<>();
    int work = WORK_FOR_AN_ITEM * (old.size() + SPARE_ITEMS);
    while (work >= 0) {
      Edit edit = queue.remove();
      int from = edit.from;
      int to = edit.to;
      if (from <= reachedByShift.getOrDefault(from - to, -1)) {
        continue;
      }
      while (from < oldEnd && to < nextEnd && same(old.valueAt(from), next.valueAt(to))) {
        from++;
        to++;
        work--;
      }
      if (from == oldEnd || to == nextEnd) {
        return edit;
      }
      work -= WORK_FOR_AN_EDIT;
      reachedByShift.put(from - to, from);
      queue.add(new Edit(from + 1, to + 1, edit));
      queue.add(new Edit(from + 1, to, edit));
      queue.add(new Edit(from, to + 1, edit));
    }
    return start;
  }
}
