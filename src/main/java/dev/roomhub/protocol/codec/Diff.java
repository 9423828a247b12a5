package dev.roomhub.protocol.codec;

import dev.roomhub.protocol.codec.PathTable.Node;
import dev.roomhub.state.Container;
import dev.roomhub.state.Keys;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Patch;
import dev.roomhub.state.Value;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One comparison of two trees: which numbered paths changed, and a patch for the rest. */
final class Diff {
  final BitSet changedPaths = new BitSet();
  final @Nullable Patch patch;

  private final PathTable table;

  /** The way to where the walk is. */
  private final Object[] steps = new Object[Limits.NESTING];

  Diff(ObjectValue old, ObjectValue next, PathTable table) {
    this.table = table;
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
      return was.size() == list.size() ? diffItems(was, list, node, depth) : new Patch.Set(list);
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
    int kept = 0;
    for (int i = 0; i < next.size(); i++) {
      String key = next.keyAt(i);
      int position = sameKeys ? i : old.indexOf(key);
      boolean stays = position >= firstThatCanStay;
      if (!sameKeys && !Keys.isIndex(key)) {
        firstThatCanStay = stays ? position + 1 : old.size();
      }
      kept += position < 0 ? 0 : 1;
      if (stays || position < 0 || Keys.isIndex(key)) {
        Value was = position < 0 ? null : old.valueAt(position);
        changes = with(changes, key, diffBelow(was, next, i, node, depth));
      } else {
        changes = with(changes, key, new Patch.SetLast(next.valueAt(i)));
      }
    }
    for (int i = 0; kept < old.size() && i < old.size(); i++) {
      if (next.get(old.keyAt(i)) == null) {
        changes = with(changes, old.keyAt(i), new Patch.Remove());
      }
    }
    return changes == null ? null : new Patch.Merge(changes);
  }

  private @Nullable Patch diffItems(ListValue old, ListValue next, @Nullable Node node, int depth) {
    Map<Integer, Patch> changes = null;
    for (int i = 0; i < next.size(); i++) {
      changes = with(changes, i, diffBelow(old.valueAt(i), next, i, node, depth));
    }
    return changes == null ? null : new Patch.Items(changes);
  }

  @SuppressWarnings("ReferenceEquality") // Spares the table a look-up for what did not change.
  private @Nullable Patch diffBelow(
      @Nullable Value old, Container next, int position, @Nullable Node parent, int depth) {
    if (old == next.valueAt(position)) {
      return null;
    }
    Object step = next instanceof ObjectValue object ? object.keyAt(position) : position;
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
