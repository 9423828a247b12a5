package dev.roomhub.cluster.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.buffer.Buffer;
import java.util.Collection;
import java.util.function.Consumer;

/** Writes big-endian fields, for a {@link FieldReader}. */
public final class FieldWriter {
  private final Buffer out;

  public FieldWriter(int expectedBytes) {
    out = Buffer.buffer(expectedBytes);
  }

  public FieldWriter flag(boolean on) {
    return int8(on ? 1 : 0);
  }

  public FieldWriter int8(int value) {
    out.appendByte((byte) value);
    return this;
  }

  public FieldWriter int16(int value) {
    out.appendShort((short) value);
    return this;
  }

  public FieldWriter int32(int value) {
    out.appendInt(value);
    return this;
  }

  public FieldWriter int64(long value) {
    out.appendLong(value);
    return this;
  }

  public FieldWriter float64(double value) {
    out.appendDouble(value);
    return this;
  }

  /** Without their length. */
  public FieldWriter raw(byte[] bytes) {
    out.appendBytes(bytes);
    return this;
  }

  /** After their length, in 32 bits. */
  public FieldWriter bytes(byte[] bytes) {
    return int32(bytes.length).raw(bytes);
  }

  /** As the {@link #bytes} of its UTF-8. */
  public FieldWriter text(String text) {
    return bytes(text.getBytes(UTF_8));
  }

  /** After their count, in 32 bits. */
  public <T> FieldWriter list(Collection<T> items, Consumer<T> write) {
    int32(items.size());
    items.forEach(write);
    return this;
  }

  /** What has been written. It is not a copy. */
  public Buffer buffer() {
    return out;
  }
}
