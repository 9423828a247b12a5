package dev.roomhub.cluster.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads what a {@link FieldWriter} wrote. Bytes that end early are a {@link RuntimeException}. */
public final class FieldReader {
  private final ByteBuffer in;

  public FieldReader(byte[] bytes) {
    this(ByteBuffer.wrap(bytes));
  }

  /** It moves the buffer's position on. */
  public FieldReader(ByteBuffer in) {
    this.in = in;
  }

  /** A node never guesses at a format that it does not know. */
  public static void requireFormat(int found, int known) {
    if (found != known) {
      throw new IllegalArgumentException("unknown format " + found);
    }
  }

  public int remaining() {
    return in.remaining();
  }

  public boolean flag() {
    return in.get() != 0;
  }

  public byte int8() {
    return in.get();
  }

  public short int16() {
    return in.getShort();
  }

  public int int32() {
    return in.getInt();
  }

  public long int64() {
    return in.getLong();
  }

  public double float64() {
    return in.getDouble();
  }

  /** A count in 32 bits, checked before anything is allocated for that many items. */
  public int count(int bytesEach) {
    return checked(in.getInt(), bytesEach);
  }

  public byte[] raw(int length) {
    byte[] bytes = new byte[checked(length, 1)];
    in.get(bytes);
    return bytes;
  }

  public byte[] bytes() {
    return raw(int32());
  }

  public String text() {
    return text(int32());
  }

  public String text(int length) {
    return new String(raw(length), UTF_8);
  }

  public <T> List<T> list(Supplier<T> read) {
    List<T> items = new ArrayList<>();
    for (int left = count(1); left > 0; left--) {
      items.add(read.get());
    }
    return items;
  }

  private int checked(int count, int bytesEach) {
    if (count > in.remaining() / bytesEach) {
      throw new IllegalArgumentException("cut short");
    }
    return count;
  }
}
