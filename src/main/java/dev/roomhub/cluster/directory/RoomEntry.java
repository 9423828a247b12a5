package dev.roomhub.cluster.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.cluster.format.FieldReader;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * What the directory knows about one room code.
 *
 * @param node the owner's id, or {@link #NOBODY}
 * @param born the room's first epoch: the cluster's time when it was made. A new room under an old
 *     code thus outranks every owner of the old one.
 * @param epoch rises each time the room is claimed; pages know it as {@code owner}
 * @param clock the room's time when the snapshot was taken
 * @param origin the cluster's time when the room's clock read 0
 * @param snapshot empty before the first checkpoint, and after the room has ended
 * @param handedOver the owner found the room released, and has written no checkpoint since
 */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
public record RoomEntry(
    String node,
    long born,
    long epoch,
    double clock,
    double origin,
    byte[] snapshot,
    boolean handedOver) {
  public static final String NOBODY = "";
  public static final byte[] NO_SNAPSHOT = {};

  private static final byte FORMAT = 1;

  public RoomEntry(
      String node, long born, long epoch, double clock, double origin, byte[] snapshot) {
    this(node, born, epoch, clock, origin, snapshot, false);
  }

  public boolean restorable() {
    return snapshot.length > 0;
  }

  public boolean ownerless() {
    return node.equals(NOBODY);
  }

  public boolean ended() {
    return ownerless() && !restorable();
  }

  public boolean isNewerThan(RoomEntry other) {
    return epoch == other.epoch ? recency() > other.recency() : epoch > other.epoch;
  }

  /** Orders the entries of one epoch. A release follows the checkpoint of the same moment. */
  public double recency() {
    return ownerless() ? Math.nextUp(clock) : clock;
  }

  RoomEntry claimedBy(String claimant) {
    boolean repeatsHandOver = handedOver && node.equals(claimant);
    return new RoomEntry(
        claimant, born, epoch + 1, clock, origin, snapshot, ownerless() || repeatsHandOver);
  }

  RoomEntry released() {
    return new RoomEntry(NOBODY, born, epoch, clock, origin, snapshot);
  }

  /** The room's time now. It has run on since the snapshot. */
  double clockAt(long clusterTime) {
    return Math.max(clock, clusterTime - origin);
  }

  public RoomEntry withSnapshot(byte[] other) {
    return new RoomEntry(node, born, epoch, clock, origin, other, handedOver);
  }

  public byte[] encode() {
    byte[] id = node.getBytes(UTF_8);
    return ByteBuffer.allocate(3 + id.length + 4 * Long.BYTES + snapshot.length)
        .put(FORMAT)
        .put((byte) (handedOver ? 1 : 0))
        .put((byte) id.length)
        .put(id)
        .putLong(born)
        .putLong(epoch)
        .putDouble(clock)
        .putDouble(origin)
        .put(snapshot)
        .array();
  }

  public static boolean readable(byte[] bytes) {
    return readable(bytes[0]);
  }

  static boolean readable(byte format) {
    return format == FORMAT;
  }

  public static RoomEntry decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return decodeHead(in).withSnapshot(Arrays.copyOfRange(bytes, in.position(), bytes.length));
  }

  /** Reads as far as the snapshot, and leaves that out. */
  static RoomEntry decodeHead(ByteBuffer bytes) {
    FieldReader in = new FieldReader(bytes);
    FieldReader.requireFormat(in.int8(), FORMAT);
    boolean handedOver = in.flag();
    return new RoomEntry(
        in.text(in.int8()),
        in.int64(),
        in.int64(),
        in.float64(),
        in.float64(),
        NO_SNAPSHOT,
        handedOver);
  }
}
