package dev.roomhub.cluster.directory;

import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.protocol.codec.ByteDelta;
import java.nio.ByteBuffer;

/**
 * A checkpoint, as the difference from its owner's last one. Whoever keeps the room's entry makes a
 * whole one of the two, so nothing else ever meets a delta.
 *
 * @param head the new entry, without its snapshot
 * @param baseClock the clock of the last one. No two snapshots of an epoch have the same.
 * @param changes a {@link ByteDelta} between their snapshots
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
public record EntryDelta(RoomEntry head, double baseClock, byte[] changes) {
  /** None that a {@link RoomEntry} has, since a room log holds both. */
  private static final byte FORMAT = -1;

  /** Only the head of {@code base} counts. */
  public boolean follows(RoomEntry base) {
    return base.epoch() == head.epoch()
        && base.node().equals(head.node())
        && base.clock() == baseClock;
  }

  /** For a base that it {@link #follows}. */
  public RoomEntry applyTo(RoomEntry base) {
    return head.withSnapshot(ByteDelta.apply(changes, ByteBuffer.wrap(base.snapshot()), 0));
  }

  public byte[] encode() {
    byte[] entry = head.encode();
    return ByteBuffer.allocate(1 + Double.BYTES + Integer.BYTES + entry.length + changes.length)
        .put(FORMAT)
        .putDouble(baseClock)
        .putInt(entry.length)
        .put(entry)
        .put(changes)
        .array();
  }

  public static EntryDelta decode(byte[] bytes) {
    FieldReader in = new FieldReader(bytes);
    FieldReader.requireFormat(in.int8(), FORMAT);
    double baseClock = in.float64();
    return new EntryDelta(RoomEntry.decode(in.bytes()), baseClock, in.raw(in.remaining()));
  }
}
