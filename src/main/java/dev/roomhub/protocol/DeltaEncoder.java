package dev.roomhub.protocol;

import dev.roomhub.protocol.PathTable.Node;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Patch;
import dev.roomhub.state.Value;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sending end of a stream of deltas. It compares each object with the one that it sent before,
 * so any number of writes in between combine without loss and unchanged values cost nothing.
 */
public final class DeltaEncoder {
  private final PathTable table;
  private final BitSet changedPaths = new BitSet();
  private ObjectValue sent;

  private DeltaEncoder(ObjectValue sent, int paths) {
    this.sent = sent;
    table = new PathTable(paths);
  }

  /** For readers who all have {@code start}, whatever their tables hold. */
  public static DeltaEncoder tracking(ObjectValue start) {
    return new DeltaEncoder(start, Delta.PATHS);
  }

  /** The same in absolute values only. */
  public static DeltaEncoder absolute(ObjectValue start) {
    return new DeltaEncoder(start, 0);
  }

  /** Writes a delta that needs nothing from before. */
  public static void writeWhole(WireWriter out, ObjectValue object) {
    out.writeByte(1);
    PatchCodec.write(out, new Patch.Set(object));
  }

  /** Writes the delta to {@code next}; false when it is empty. */
  public boolean write(WireWriter out, ObjectValue next) {
    table.beginDelta();
    changedPaths.clear();
    Patch patch = diff(sent, next, table.root, 0);
    sent = next;
    writeBitmap(out, patch != null);
    for (int i = changedPaths.nextSetBit(0); i >= 0; i = changedPaths.nextSetBit(i + 1)) {
      writeNumber(out, table.get(i));
    }
    if (patch != null) {
      PatchCodec.write(out, patch);
    }
    return patch != null || !changedPaths.isEmpty();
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
    int pathNumber = table.track(depth, number.value());
    return pathNumber < 0 ? new Patch.Set(number) : new Patch.Track(pathNumber, number);
  }

  private @Nullable Patch diffObject(
      ObjectValue old, ObjectValue next, @Nullable Node node, int depth) {
    boolean sameKeys = old.sharesKeysWith(next);
    Map<String, Patch> changes = null;
    for (int i = 0; i < next.size(); i++) {
      String key = next.keyAt(i);
      Value was = sameKeys ? old.valueAt(i) : old.get(key);
      changes = with(changes, key, diffBelow(was, next.valueAt(i), node, key, depth));
    }
    for (int i = 0; !sameKeys && i < old.size(); i++) {
      if (next.get(old.keyAt(i)) == null) {
        changes = with(changes, old.keyAt(i), new Patch.Remove());
      }
    }
    return changes == null ? null : new Patch.Merge(changes);
  }

  private @Nullable Patch diffItems(ListValue old, ListValue next, @Nullable Node node, int depth) {
    Map<Integer, Patch> changes = null;
    for (int i = 0; i < next.size(); i++) {
      changes = with(changes, i, diffBelow(old.valueAt(i), next.valueAt(i), node, i, depth));
    }
    return changes == null ? null : new Patch.Items(changes);
  }

  @SuppressWarnings("ReferenceEquality") // Spares the table a look-up for what did not change.
  private @Nullable Patch diffBelow(
      @Nullable Value old, Value next, @Nullable Node parent, Object step, int depth) {
    if (old == next) {
      return null;
    }
    table.steps[depth] = step;
    return diff(old, next, parent == null ? null : parent.children.get(step), depth + 1);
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

  private void writeBitmap(WireWriter out, boolean hasPatch) {
    int bits = hasPatch ? 1 : 0;
    int first = 0;
    for (int i = changedPaths.nextSetBit(0); i >= 0; i = changedPaths.nextSetBit(i + 1)) {
      for (; i + 1 >= first + 7; first += 7) {
        out.writeByte(bits | 0x80);
        bits = 0;
      }
      bits |= 1 << (i + 1 - first);
    }
    out.writeByte(bits);
  }

  private static void writeNumber(WireWriter out, Node path) {
    long count = Thousandths.of(path.pending);
    if (count == Thousandths.NONE) {
      out.writeUint(Delta.FLOAT_FOLLOWS);
      out.writeFloat(path.pending);
      return;
    }
    long step = count - path.last;
    out.writeUint(WireWriter.zigzag(step - path.step) + 1);
    path.step = step;
    path.last = count;
  }
}
