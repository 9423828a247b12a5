package dev.roomhub.protocol.codec;

import java.nio.ByteBuffer;

/**
 * How one run of bytes is made from an earlier one, its base. It is the lengths of both, and then
 * steps: new bytes after their count, and the place and length of a part of the base. All numbers
 * have 32 bits. An {@link IncrementalWriter} makes one.
 */
public final class ByteDelta {
  static final int HEADER_BYTES = 2 * Integer.BYTES;
  static final int STEP_BYTES = 3 * Integer.BYTES;

  private ByteDelta() {}

  /**
   * What the delta makes of the base's remaining bytes, after {@code gap} bytes that are left for
   * the caller to fill.
   *
   * @throws IllegalArgumentException if it is no delta, or one for a base of another length
   */
  public static byte[] apply(byte[] delta, ByteBuffer base, int gap) {
    ByteBuffer in = ByteBuffer.wrap(delta);
    require(in.remaining() >= HEADER_BYTES && in.getInt() == base.remaining());
    int length = in.getInt();
    // Nothing of the base is used twice, which bounds what damaged bytes can ask for.
    require(length >= 0 && length <= (long) base.remaining() + delta.length);
    byte[] result = new byte[gap + length];
    int at = gap;
    while (in.hasRemaining()) {
      require(in.remaining() >= STEP_BYTES);
      int fresh = in.getInt();
      require(
          fresh >= 0 && fresh <= Math.min(result.length - at, in.remaining() - 2 * Integer.BYTES));
      in.get(result, at, fresh);
      at += fresh;
      int from = in.getInt();
      int kept = in.getInt();
      require(from >= 0 && kept >= 0);
      require(kept <= Math.min(result.length - at, base.remaining() - from));
      base.get(base.position() + from, result, at, kept);
      at += kept;
    }
    require(at == result.length);
    return result;
  }

  private static void require(boolean holds) {
    if (!holds) {
      throw new IllegalArgumentException("the delta does not fit its base");
    }
  }
}
