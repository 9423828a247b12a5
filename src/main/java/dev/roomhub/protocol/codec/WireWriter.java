package dev.roomhub.protocol.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;

/** Writes the protocol's primitives into a growing array. */
public sealed class WireWriter permits IncrementalWriter {
  private byte[] bytes = new byte[256];
  private int size;

  public int size() {
    return size;
  }

  /** In the bytes that this writer stands for, of which it may hold only some. */
  public int position() {
    return size;
  }

  public byte[] toBytes() {
    return Arrays.copyOf(bytes, size);
  }

  /** Takes back what was written after the first {@code newSize} bytes. */
  public void truncate(int newSize) {
    size = newSize;
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void writeFlag(boolean flag) {
    writeByte(flag ? 1 : 0);
  }

  public void writeRaw(byte[] raw) {
    writeRaw(raw, 0);
  }

  /**
   * Writes each piece without its first {@code skipped} bytes. No piece ever changes, and the list
   * mostly loses some and gains others at its end, which an {@link IncrementalWriter} makes use of.
   */
  public void writePieces(List<byte[]> pieces, int skipped) {
    pieces.forEach(piece -> writeRaw(piece, skipped));
  }

  final void writeRaw(byte[] raw, int from) {
    reserve(raw.length - from);
    System.arraycopy(raw, from, bytes, size, raw.length - from);
    size += raw.length - from;
  }

  public void writeUint(long value) {
    reserve(10);
    long rest = value;
    for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
      bytes[size++] = (byte) (rest | 0x80);
    }
    bytes[size++] = (byte) rest;
  }

  public void writeInt(long value) {
    writeUint(zigzag(value));
  }

  static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  public void writeFloat(double value) {
    long bits = Double.doubleToRawLongBits(value);
    for (int shift = 56; shift >= 0; shift -= 8) {
      writeByte((int) (bits >>> shift));
    }
  }

  /** Milliseconds, written as tenths. */
  public void writeTime(double ms) {
    writeUint(tenths(ms));
  }

  public static long tenths(double ms) {
    return Math.round(ms * 10);
  }

  public void writeString(String text) {
    writeBytes(text.getBytes(UTF_8));
  }

  /** Their count, then the bytes. */
  public void writeBytes(byte[] raw) {
    writeUint(raw.length);
    writeRaw(raw);
  }

  /** A count, then each item as {@code writeItem} writes it. */
  public <T> void writeList(Collection<T> items, Consumer<T> writeItem) {
    writeUint(items.size());
    items.forEach(writeItem);
  }

  public void writeValue(Value value) {
    if (value instanceof Value.Num number) {
      writeNumber(number.value());
    } else if (value instanceof Value.Text text) {
      writeByte(Tag.STRING);
      writeString(text.value());
    } else if (value instanceof ListValue list) {
      writeByte(Tag.LIST);
      writeUint(list.size());
      for (int i = 0; i < list.size(); i++) {
        writeValue(list.valueAt(i));
      }
    } else if (value instanceof ObjectValue object) {
      writeByte(Tag.OBJECT);
      writeUint(object.size());
      for (int i = 0; i < object.size(); i++) {
        writeString(object.keyAt(i));
        writeValue(object.valueAt(i));
      }
    } else {
      writeByte(
          switch ((Value.Constant) value) {
            case NULL -> Tag.NULL;
            case FALSE -> Tag.FALSE;
            case TRUE -> Tag.TRUE;
          });
    }
  }

  private void writeNumber(double number) {
    long count = Thousandths.of(number);
    if (count == Thousandths.NONE) {
      writeByte(Tag.FLOAT);
      writeFloat(number);
    } else if (count % 1000 == 0) {
      writeByte(Tag.WHOLE);
      writeInt(count / 1000);
    } else {
      writeByte(Tag.THOUSANDTHS);
      writeInt(count);
    }
  }

  private void reserve(int more) {
    if (size + more > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length * 2));
    }
  }
}
