package dev.roomhub.protocol.codec;

import static dev.roomhub.protocol.codec.Alignment.NEW;

import dev.roomhub.protocol.codec.PathTable.Node;
import dev.roomhub.state.Container;
import dev.roomhub.state.Keys;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Patch;
import dev.roomhub.state.Patch.Splice.Cut;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One comparison of two trees: which numbered paths changed, and a patch for the rest. */
final class Diff {
  /**
   * Past this many changed items lists are set whole, which takes far less time. One small splice
   * can shift every item of the largest list, and must not buy a patch for each.
   */
  private static final int CHANGED_ITEMS = 4 * Delta.PATHS;

  final BitSet changedPaths = new BitSet();
  final @Nullable Patch patch;

  private final PathTable table;
  private final boolean splices;
  private int itemsLeft = CHANGED_ITEMS;

  /** The way to where the walk is. */
  private final Object[] steps = new Object[Limits.NESTING];

  Diff(ObjectValue old, ObjectValue next, PathTable table, boolean splices) {
    this.table = table;
    this.splices = splices;
    table.beginDelta();
    patch = diff(old, next, table.root, 0);
  }

  /** What changed, apart from numbers at numbered paths, which go into {@link #changedPaths}. */
  @SuppressWarnings("ReferenceEquality") // A shared subtree is skipped without a look inside.
  private @Nullable Patch diff(@Nullable Value old, Value next, @Nullable Node node, int depth) {
    if (old == next) {
      return null;
    }
    if (old instanceof Value.Num was && next instanceof Value.Num number) {
      return was.value() == number.value() ? null : diffNumber(number, node, depth);
    }
    if (old instanceof ObjectValue was && next instanceof ObjectValue object) {
      return diffObject(was, object, node, depth);
    }
    if (old instanceof ListValue was && next instanceof ListValue list) {
      return diffList(was, list, node, depth);
    }
    return next.equals(old) ? null : new Patch.Set(next);
  }

  private @Nullable Patch diffNumber(Value.Num number, @Nullable Node node, int depth) {
    if (node != null && node.number >= 0) {
      table.use(node, number.value());
      changedPaths.set(node.number);
      return null;
    }
    int pathNumber = table.track(steps, depth, number.value());
    return pathNumber < 0 ? new Patch.Set(number) : new Patch.Track(pathNumber, number);
  }

  /** A reader puts new keys last, so a key that has lost its place is removed and set again. */
  private @Nullable Patch diffObject(
      ObjectValue old, ObjectValue next, @Nullable Node node, int depth) {
    boolean sameKeys = old.sharesKeysWith(next);
    Map<String, Patch> changes = null;
    int firstThatCanStay = 0;
    BitSet kept = sameKeys ? null : new BitSet(old.size());
    for (int i = 0, position = -1; i < next.size(); i++) {
      String key = next.keyAt(i);
      position = sameKeys ? i : old.indexOf(key, position + 1);
      boolean stays = position >= firstThatCanStay;
      if (position == firstThatCanStay || !Keys.isIndex(key)) {
        firstThatCanStay = stays ? position + 1 : old.size();
      }
      if (kept != null && position >= 0) {
        kept.set(position);
      }
      if (stays || position < 0 || Keys.isIndex(key)) {
        Value was = position < 0 ? null : old.valueAt(position);
        changes = with(changes, key, diffBelow(was, next, i, node, depth));
      } else {
        changes = with(changes, key, new Patch.SetLast(next.valueAt(i)));
      }
    }
    if (kept != null) {
      for (int i = kept.nextClearBit(0); i < old.size(); i = kept.nextClearBit(i + 1)) {
        changes = with(changes, old.keyAt(i), new Patch.Remove());
      }
    }
    return changes == null ? null : new Patch.Merge(changes);
  }

  private @Nullable Patch diffList(ListValue old, ListValue next, @Nullable Node node, int depth) {
    int[] places = splices ? Alignment.of(old, next) : null;
    if (places == null || !isMostlyShared(old, next, places)) {
      if (old.size() != next.size()) {
        return new Patch.Set(next);
      }
      places = new int[next.size()];
      Arrays.setAll(places, index -> index);
    }
    int changed = 0;
    for (int i = 0; i < places.length; i++) {
      changed +=
          places[i] == NEW || Alignment.same(old.valueAt(places[i]), next.valueAt(i)) ? 0 : 1;
    }
    if (changed > itemsLeft) {
      return new Patch.Set(next);
    }
    itemsLeft -= changed;
    return diffItems(old, next, places, node, depth);
  }

  /** Numbers and texts that are mostly new are shorter as a whole list, or as tracked numbers. */
  private static boolean isMostlyShared(ListValue old, ListValue next, int[] places) {
    int shared = 0;
    for (int i = 0; i < places.length; i++) {
      Value item = next.valueAt(i);
      boolean kept = places[i] != NEW && Alignment.same(old.valueAt(places[i]), item);
      shared += kept || item instanceof Container ? 1 : 0;
    }
    return 2 * shared > places.length;
  }

  /** Items go by the indexes that they had, in paths too. */
  private @Nullable Patch diffItems(
      ListValue old, ListValue next, int[] places, @Nullable Node node, int depth) {
    Map<Integer, Patch> changes = null;
    List<Cut> cuts = new ArrayList<>(0);
    int from = 0;
    int to = 0;
    for (int i = 0; i <= places.length; i++) {
      int place = i < places.length ? places[i] : old.size();
      if (place == NEW) {
        continue;
      }
      if (place > from || i > to) {
        cuts.add(new Cut(from, place - from, next.slice(to, i)));
      }
      from = place + 1;
      to = i + 1;
      if (i < places.length && !Alignment.same(old.valueAt(place), next.valueAt(i))) {
        Integer step = place;
        steps[depth] = step;
        Node child = node == null ? null : node.child(step, place, old.size());
        changes = with(changes, step, diff(old.valueAt(place), next.valueAt(i), child, depth + 1));
      }
    }
    if (!cuts.isEmpty()) {
      return new Patch.Splice(new Patch.Items(changes == null ? Map.of() : changes), cuts);
    }
    return changes == null ? null : new Patch.Items(changes);
  }

  @SuppressWarnings("ReferenceEquality") // Spares the table a look-up for what did not change.
  private @Nullable Patch diffBelow(
      @Nullable Value old, ObjectValue next, int position, @Nullable Node parent, int depth) {
    if (old == next.valueAt(position)) {
      return null;
    }
    String step = next.keyAt(position);
    steps[depth] = step;
    Node node = parent == null ? null : parent.child(step, position, next.size());
    return diff(old, next.valueAt(position), node, depth + 1);
  }

  /** Makes the map only when there is something to put in it, which in motion there is not. */
  private static <K> @Nullable Map<K, Patch> with(
      @Nullable Map<K, Patch> changes, K key, @Nullable Patch patch) {
    if (patch == null) {
      return changes;
    }
    Map<K, Patch> all = changes == null ? new LinkedHashMap<>() : changes;
    all.put(key, patch);
    return all;
  }
}
