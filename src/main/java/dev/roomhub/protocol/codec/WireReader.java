package dev.roomhub.protocol.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.Refusal;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Keys;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ListValue;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Reads the protocol's primitives from untrusted bytes. Whatever they are, it ends with a result or
 * a {@link Refusal}, in time and memory that grow no faster than they do.
 */
public final class WireReader {
  /** More than the largest state takes, which is one of nothing but nested lists. */
  private static final long HEAP_FOR_A_MESSAGE = 40L << 20;

  private final byte[] bytes;
  private int position;
  private final long heapLimit;
  private long heapBytes;

  private WireReader(byte[] bytes, long heapLimit) {
    this.bytes = bytes;
    this.heapLimit = heapLimit;
    heapBytes = 2L * bytes.length;
  }

  public static WireReader ofMessage(byte[] message) {
    return new WireReader(message, HEAP_FOR_A_MESSAGE);
  }

  /** For what the hub wrote itself, which may be larger than any message. */
  public static WireReader ofSnapshot(byte[] snapshot) {
    return new WireReader(snapshot, Long.MAX_VALUE);
  }

  /** An estimate of the heap that the values read so far take. */
  public long heapBytes() {
    return heapBytes;
  }

  public boolean hasMore() {
    return position < bytes.length;
  }

  public int readByte() {
    if (!hasMore()) {
      throw cutShort();
    }
    return bytes[position++] & 0xFF;
  }

  public boolean readFlag() {
    int flag = readByte();
    if (flag > 1) {
      throw Refusal.malformed("a flag that is neither 0 nor 1");
    }
    return flag == 1;
  }

  public long readUint() {
    long value = 0;
    for (int shift = 0; shift < 56; shift += 7) {
      int next = readByte();
      value |= (long) (next & 0x7F) << shift;
      if (next < 0x80 && value < 1L << 53) {
        return value;
      }
    }
    throw Refusal.malformed("an integer of more than 53 bits");
  }

  /** A {@code uint} that counts or numbers something. */
  public int readSmall() {
    long value = readUint();
    if (value > Integer.MAX_VALUE) {
      throw Refusal.malformed("a count of more than 31 bits");
    }
    return (int) value;
  }

  public long readInt() {
    return unzigzag(readUint());
  }

  static long unzigzag(long code) {
    return (code >>> 1) ^ -(code & 1);
  }

  public double readFloat() {
    long bits = 0;
    for (int i = 0; i < Long.BYTES; i++) {
      bits = bits << 8 | readByte();
    }
    double value = Double.longBitsToDouble(bits);
    if (!Double.isFinite(value)) {
      throw Refusal.malformed("a number that is not finite");
    }
    return value;
  }

  /** In milliseconds. */
  public double readTime() {
    return readUint() / 10.0;
  }

  public String readString() {
    int length = skipCounted();
    return new String(bytes, position - length, length, UTF_8);
  }

  public byte[] readBytes() {
    int length = skipCounted();
    return Arrays.copyOfRange(bytes, position - length, position);
  }

  public byte[] readRest() {
    int from = position;
    position = bytes.length;
    return Arrays.copyOfRange(bytes, from, position);
  }

  /** Passes over a count and that many bytes, and returns the count. */
  private int skipCounted() {
    int length = readSmall();
    if (length > bytes.length - position) {
      throw cutShort();
    }
    position += length;
    return length;
  }

  /** A count, then that many of what {@code readItem} reads. */
  public <T> List<T> readList(Supplier<T> readItem) {
    return readList(0, readItem);
  }

  private <T> List<T> readList(int depth, Supplier<T> readItem) {
    List<T> items = new ArrayList<>();
    for (int left = readItemCount(depth); left > 0; left--) {
      items.add(readItem.get());
    }
    return items;
  }

  public Value readValue() {
    return readValue(0);
  }

  public ObjectValue readObject() {
    if (readValue() instanceof ObjectValue object) {
      return object;
    }
    throw Refusal.malformed("another value where an object belongs");
  }

  /** A value inside {@code depth} containers. */
  Value readValue(int depth) {
    return switch (readByte()) {
      case Tag.NULL -> Value.Constant.NULL;
      case Tag.FALSE -> Value.Constant.FALSE;
      case Tag.TRUE -> Value.Constant.TRUE;
      case Tag.WHOLE -> new Value.Num((double) readInt());
      case Tag.THOUSANDTHS -> new Value.Num(readInt() / 1000.0);
      case Tag.FLOAT -> new Value.Num(readFloat());
      case Tag.STRING -> new Value.Text(readString());
      case Tag.LIST -> ListValue.of(readList(depth, () -> readValue(depth + 1)));
      case Tag.OBJECT -> readEntries(depth);
      default -> throw Refusal.malformed("an unknown kind of value");
    };
  }

  /** How many items a container inside {@code depth} others has. */
  int readItemCount(int depth) {
    if (depth >= Limits.NESTING) {
      throw Refusal.overLimit("values nest at most " + Limits.NESTING + " deep");
    }
    int count = readSmall();
    if (count > bytes.length - position) {
      throw cutShort();
    }
    spend(Cost.CONTAINER + (long) Cost.ITEM * count);
    return count;
  }

  public void spend(long heap) {
    heapBytes += heap;
    if (heapBytes > heapLimit) {
      throw Refusal.overLimit("the number of values in one message");
    }
  }

  String readKey() {
    spend(Cost.KEY);
    String key = readString();
    if (key.equals("__proto__")) {
      throw Refusal.malformed("the key __proto__");
    }
    return Keys.shared(key);
  }

  private ObjectValue readEntries(int depth) {
    Map<String, Value> entries = new LinkedHashMap<>();
    for (int left = readItemCount(depth); left > 0; left--) {
      entries.put(readKey(), readValue(depth + 1));
    }
    return entries.isEmpty() ? ObjectValue.EMPTY : ObjectValue.of(entries);
  }

  private static Refusal cutShort() {
    return Refusal.malformed("it ends too soon");
  }
}
