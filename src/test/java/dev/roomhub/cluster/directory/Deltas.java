package dev.roomhub.cluster.directory;

import dev.roomhub.protocol.codec.IncrementalWriter;
import dev.roomhub.protocol.codec.IncrementalWriter.Outline;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.Value;
import java.util.stream.IntStream;

/** Checkpoints for tests of the places that keep them. */
public final class Deltas {
  private static final Value STILL =
      ListValue.of(
          IntStream.range(0, 4000).<Value>mapToObj(i -> new Value.Text("tile " + i)).toList());

  private Deltas() {}

  /** One that keeps nothing of its base. */
  public static EntryDelta between(RoomEntry base, RoomEntry next) {
    IncrementalWriter before = new IncrementalWriter(Outline.NONE);
    before.writeRaw(base.snapshot());
    IncrementalWriter after = new IncrementalWriter(before.outline());
    after.writeRaw(next.snapshot());
    return new EntryDelta(next.withSnapshot(RoomEntry.NO_SNAPSHOT), base.clock(), after.toDelta());
  }

  /** One owner's checkpoints of a room with 40 KB that stand still, each a millisecond later. */
  public static final class Series {
    private final RoomEntry claimed;
    private Outline outline = Outline.NONE;
    private double clock;

    public Series(RoomEntry claimed) {
      this.claimed = claimed;
      clock = claimed.clock();
    }

    public boolean isEmpty() {
      return outline == Outline.NONE;
    }

    public RoomEntry whole() {
      byte[] snapshot = next(Outline.NONE).toBytes();
      return head().withSnapshot(snapshot);
    }

    public EntryDelta delta() {
      byte[] changes = next(outline).toDelta();
      return new EntryDelta(head(), clock - 1, changes);
    }

    public byte[] snapshotAt(double time) {
      WireWriter out = new WireWriter();
      write(out, time);
      return out.toBytes();
    }

    private IncrementalWriter next(Outline base) {
      IncrementalWriter out = new IncrementalWriter(base);
      write(out, ++clock);
      outline = out.outline();
      return out;
    }

    /** The still part moves about, so that a delta on a wrong base of the same length shows. */
    private void write(WireWriter out, double time) {
      int gap = (int) time % 3;
      out.writeRaw(new byte[gap]);
      out.writeValue(STILL);
      out.writeRaw(new byte[2 - gap]);
      out.writeFloat(time);
      out.writeUint(claimed.epoch());
    }

    private RoomEntry head() {
      return new RoomEntry(
          claimed.node(), claimed.born(), claimed.epoch(), clock, 0, RoomEntry.NO_SNAPSHOT);
    }
  }
}
