package dev.roomhub.protocol.codec;

import dev.roomhub.protocol.codec.PathTable.Node;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Patch;
import java.util.BitSet;

/**
 * The sending end of a stream of deltas. It compares each object with the one that it sent before,
 * so any number of writes in between combine without loss and unchanged values cost nothing.
 */
public final class DeltaEncoder {
  private final PathTable table;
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

  /** Writes a delta for readers who know every kind of patch. */
  public boolean write(WireWriter out, ObjectValue next) {
    return write(out, next, true);
  }

  /**
   * Writes the delta to {@code next}; false when it is empty.
   *
   * @param splices whether all who read this delta know {@link Patch.Splice}
   */
  public boolean write(WireWriter out, ObjectValue next, boolean splices) {
    Diff diff = new Diff(sent, next, table, splices);
    BitSet changedPaths = diff.changedPaths;
    Patch patch = diff.patch;
    sent = next;
    writeBitmap(out, changedPaths, patch != null);
    for (int i = changedPaths.nextSetBit(0); i >= 0; i = changedPaths.nextSetBit(i + 1)) {
      writeNumber(out, table.get(i));
    }
    if (patch != null) {
      PatchCodec.write(out, patch);
    }
    return patch != null || !changedPaths.isEmpty();
  }

  private static void writeBitmap(WireWriter out, BitSet changedPaths, boolean hasPatch) {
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
