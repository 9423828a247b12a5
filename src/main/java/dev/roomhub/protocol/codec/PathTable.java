package dev.roomhub.protocol.codec;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * An encoder's numbered paths, as a tree that is walked beside the state. A number is freed when
 * its path has been quiet for a while, so the table follows what moves and not the length of the
 * match.
 */
final class PathTable {
  private static final int QUIET_DELTAS = 40;
  private static final int REMEMBERED_WIDTH = 128;
  private static final @Nullable Node[] NO_NODES = {};

  /** One step of some numbered paths, and perhaps the end of one. */
  static final class Node {
    final @Nullable Node parent;
    final Object key;
    private final Map<Object, Node> children = new HashMap<>(2);

    /** The child that the last walk found at each position, which spares most look-ups. */
    private @Nullable Node[] found = NO_NODES;

    int number = -1;
    long usedIn;
    long last;
    long step;

    /** What the delta that is being written says of this path. */
    double pending;

    Node(@Nullable Node parent, Object key) {
      this.parent = parent;
      this.key = key;
    }

    /** The child for the step at that position among {@code width}, or null. */
    @SuppressWarnings("ReferenceEquality") // Only a shortcut.
    @Nullable Node child(Object step, int position, int width) {
      Node known = position < found.length ? found[position] : null;
      if (known != null && known.key == step) {
        return known;
      }
      Node child = children.get(step);
      if (child != null && width <= REMEMBERED_WIDTH) {
        found = found.length < width ? new Node[width] : found;
        found[position] = child;
      }
      return child;
    }

    private void remove(Node child) {
      children.remove(child.key);
      found = NO_NODES;
    }
  }

  final Node root = new Node(null, "");

  private final int capacity;
  private final BitSet taken = new BitSet();
  private Node[] byNumber = new Node[0];
  private long deltas;

  /** No numbered path was last used before this delta. */
  private long leastRecentUse;

  PathTable(int capacity) {
    this.capacity = capacity;
  }

  void beginDelta() {
    if (++deltas - leastRecentUse <= QUIET_DELTAS) {
      return;
    }
    leastRecentUse = deltas;
    for (int number = taken.nextSetBit(0); number >= 0; number = taken.nextSetBit(number + 1)) {
      if (deltas - byNumber[number].usedIn > QUIET_DELTAS) {
        free(number);
      } else {
        leastRecentUse = Math.min(leastRecentUse, byNumber[number].usedIn);
      }
    }
  }

  Node get(int number) {
    return byNumber[number];
  }

  void use(Node node, double value) {
    node.usedIn = deltas;
    node.pending = value;
  }

  /** Numbers the path of the first {@code depth} steps; -1 when it is too long or none is free. */
  int track(Object[] steps, int depth, double value) {
    int number = taken.nextClearBit(0);
    if (number >= capacity || keyUnits(steps, depth) > Delta.PATH_UNITS) {
      return -1;
    }
    Node node = root;
    for (int i = 0; i < depth; i++) {
      Node parent = node;
      node = parent.children.computeIfAbsent(steps[i], key -> new Node(parent, key));
    }
    node.number = number;
    node.last = Thousandths.orZero(value);
    node.step = 0;
    use(node, value);
    taken.set(number);
    if (number >= byNumber.length) {
      byNumber = Arrays.copyOf(byNumber, 2 * number + 2);
    }
    byNumber[number] = node;
    return number;
  }

  private static int keyUnits(Object[] steps, int depth) {
    int units = 0;
    for (int i = 0; i < depth; i++) {
      units += steps[i] instanceof String key ? key.length() : 0;
    }
    return units;
  }

  private void free(int number) {
    Node node = byNumber[number];
    node.number = -1;
    taken.clear(number);
    byNumber[number] = root;
    for (; node.parent != null && node.number < 0 && node.children.isEmpty(); node = node.parent) {
      node.parent.remove(node);
    }
  }
}
