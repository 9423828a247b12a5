package dev.roomhub.protocol.codec;

import dev.roomhub.state.Container;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a {@link WireWriter} that writes much the same as the one before it, and makes a
 * {@link ByteDelta} between the two. Whatever a large tree shares with its earlier version is
 * neither encoded nor compared: the delta says where it lies in the earlier bytes. Those need not
 * be kept, only their {@link Outline}.
 */
public final class IncrementalWriter extends WireWriter {
  /** A smaller tree is encoded in less time than it takes to keep track of its parts. */
  private static final int LARGE_JSON_BYTES = 1024;

  /** Where the large trees and the lists of pieces lie in the bytes of one writer. */
  public static final class Outline {
    /** That of no bytes. A writer that follows it has all its own in {@link #toBytes}. */
    public static final Outline NONE = new Outline(List.of(), List.of(), 0);

    private final List<Placed> trees;
    private final List<Pieces> lists;
    private final int length;

    private Outline(List<Placed> trees, List<Pieces> lists, int length) {
      this.lists = lists;
      this.trees = trees;
      this.length = length;
    }
  }

  /**
   * @param starts where each item begins, with its key, counted from the tree's first byte; and
   *     then where the tree ends
   * @param inner for each item that is a large tree itself
   */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  private record Parts(Container tree, int[] starts, @Nullable Parts[] inner) {
    int length() {
      return starts[tree.size()];
    }
  }

  private record Placed(Parts parts, int start) {}

  private record Pieces(List<byte[]> pieces, int skipped, int start) {}

  private final Outline base;
  private final List<Pieces> lists = new ArrayList<>(0);
  private final List<Placed> trees = new ArrayList<>();

  /** Three numbers for each part of the base: how many own bytes precede it, its place and size. */
  private int[] copies = new int[12];

  private int copyNumbers;
  private int copiedBytes;

  public IncrementalWriter(Outline base) {
    this.base = base;
  }

  /** For the next writer. */
  public Outline outline() {
    return new Outline(trees, lists, position());
  }

  public byte[] toDelta() {
    byte[] own = toBytes();
    int steps = copyNumbers / 3 + 1;
    ByteBuffer delta =
        ByteBuffer.allocate(ByteDelta.HEADER_BYTES + steps * ByteDelta.STEP_BYTES + own.length);
    delta.putInt(base.length).putInt(position());
    int done = 0;
    for (int i = 0; i < copyNumbers; i += 3) {
      delta.putInt(copies[i] - done).put(own, done, copies[i] - done);
      delta.putInt(copies[i + 1]).putInt(copies[i + 2]);
      done = copies[i];
    }
    return delta.putInt(own.length - done).put(own, done, own.length - done).array();
  }

  /** Trees are paired by their order. A wrong pair shares nothing, and so only costs time. */
  @Override
  public void writeValue(Value value) {
    if (isLarge(value)) {
      int start = position();
      Placed before = trees.size() < base.trees.size() ? base.trees.get(trees.size()) : null;
      trees.add(new Placed(writeTree((Container) value, before), start));
    } else {
      super.writeValue(value);
    }
  }

  /** Lists are paired by their order too. Nobody changes this one afterwards. */
  @Override
  public void writePieces(List<byte[]> pieces, int skipped) {
    if (pieces.isEmpty()) {
      return;
    }
    Pieces before = lists.size() < base.lists.size() ? base.lists.get(lists.size()) : null;
    lists.add(new Pieces(pieces, skipped, position()));
    int kept = 0;
    if (before != null && before.skipped == skipped) {
      int from = before.start;
      for (byte[] earlier : before.pieces) {
        if (kept < pieces.size() && pieces.get(kept) == earlier) {
          copy(from, earlier.length - skipped);
          kept++;
        }
        from += earlier.length - skipped;
      }
    }
    super.writePieces(pieces.subList(kept, pieces.size()), skipped);
  }

  private static boolean isLarge(Value value) {
    return value instanceof Container tree && tree.jsonBytes() >= LARGE_JSON_BYTES;
  }

  private Parts writeTree(Container tree, @Nullable Placed before) {
    if (before != null && before.parts.tree == tree) {
      copy(before.start, before.parts.length());
      return before.parts;
    }
    Placed like = before != null && before.parts.tree.getClass() == tree.getClass() ? before : null;
    int start = position();
    Parts parts = new Parts(tree, new int[tree.size() + 1], new Parts[tree.size()]);
    writeByte(tree instanceof ObjectValue ? Tag.OBJECT : Tag.LIST);
    writeUint(tree.size());
    int unused = 0;
    for (int i = 0; i < tree.size(); i++) {
      parts.starts[i] = position() - start;
      int earlier = like == null ? -1 : counterpart(tree, i, like.parts.tree);
      // Going only forward keeps one part of the base from being used twice.
      if (like != null && earlier >= unused) {
        parts.inner[i] = writeItem(tree, i, like, earlier);
        unused = earlier + 1;
      } else {
        parts.inner[i] = writeAnew(tree, i, null);
      }
    }
    parts.starts[tree.size()] = position() - start;
    return parts;
  }

  /** Which of the earlier tree's items that one is a version of, or -1. */
  private static int counterpart(Container tree, int index, Container earlier) {
    if (tree instanceof ObjectValue object && earlier instanceof ObjectValue other) {
      return object.sharesKeysWith(other) ? index : other.indexOf(object.keyAt(index));
    }
    int shifted = index + earlier.size() - tree.size();
    boolean stayed = index < earlier.size() && earlier.valueAt(index) == tree.valueAt(index);
    if (!stayed && shifted >= 0 && earlier.valueAt(shifted) == tree.valueAt(index)) {
      return shifted;
    }
    return index < earlier.size() ? index : -1;
  }

  private @Nullable Parts writeItem(Container tree, int index, Placed before, int earlier) {
    int[] starts = before.parts.starts;
    Parts inner = before.parts.inner[earlier];
    if (before.parts.tree.valueAt(earlier) == tree.valueAt(index)) {
      copy(before.start + starts[earlier], starts[earlier + 1] - starts[earlier]);
      return inner;
    }
    int end = before.start + starts[earlier + 1];
    return writeAnew(tree, index, inner == null ? null : new Placed(inner, end - inner.length()));
  }

  private @Nullable Parts writeAnew(Container tree, int index, @Nullable Placed before) {
    if (tree instanceof ObjectValue object) {
      writeString(object.keyAt(index));
    }
    Value item = tree.valueAt(index);
    if (isLarge(item)) {
      return writeTree((Container) item, before);
    }
    super.writeValue(item);
    return null;
  }

  private void copy(int from, int length) {
    copiedBytes += length;
    int last = copyNumbers - 3;
    if (last >= 0 && copies[last] == size() && copies[last + 1] + copies[last + 2] == from) {
      copies[last + 2] += length;
      return;
    }
    if (copyNumbers == copies.length) {
      copies = Arrays.copyOf(copies, 2 * copyNumbers);
    }
    copies[copyNumbers++] = size();
    copies[copyNumbers++] = from;
    copies[copyNumbers++] = length;
  }

  @Override
  public int position() {
    return size() + copiedBytes;
  }
}
