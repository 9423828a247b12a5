package dev.roomhub.cluster.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.cluster.directory.EntryDelta;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * One file of a room log: a header, a base with every room, and then each later entry or its delta.
 * It is written over in place, so that it needs no new space. What lies behind its end, torn or
 * left from an earlier use, fails its checksum, which is salted anew for each use.
 */
final class LogFile {
  /**
   * @param whole false if the base is cut short
   */
  record Contents(long generation, boolean whole, Map<String, RoomEntry> rooms) {}

  private static final int MAGIC = 0x526f6f6d; // "Room"
  private static final int FORMAT = 2;
  private static final int HEADER_BYTES = 28;
  private static final int FRAME_BYTES = 8;
  private static final int BUFFER_BYTES = 64 * 1024;

  /** A record's bytes besides the snapshot, at most. */
  private static final int RECORD_OVERHEAD = 160;

  /** A start applies no more deltas than this to a room. */
  static final int MOST_DELTAS = 200;

  /** A room's last entry in the file, without its snapshot, and how many deltas led there. */
  private record Tail(RoomEntry head, int deltas) {}

  private final Map<String, Tail> tails = new HashMap<>();
  private final FileChannel channel;
  private final OutputStream raw;
  private OutputStream out = OutputStream.nullOutputStream();
  private long salt;
  private long end;
  private long size;

  LogFile(FileChannel channel) throws IOException {
    this.channel = channel;
    raw = Channels.newOutputStream(channel);
    size = channel.size();
  }

  static long bytesOf(RoomEntry entry) {
    return RECORD_OVERHEAD + (long) entry.snapshot().length;
  }

  /** Throws for a format that this release does not know. */
  Contents read() throws IOException {
    var in = new BufferedInputStream(Channels.newInputStream(channel.position(0)), BUFFER_BYTES);
    FieldReader header = new FieldReader(in.readNBytes(HEADER_BYTES));
    Map<String, RoomEntry> rooms = new HashMap<>();
    if (header.remaining() < HEADER_BYTES || header.int32() != MAGIC) {
      return new Contents(0, false, rooms);
    }
    FieldReader.requireFormat(header.int32(), FORMAT);
    long generation = header.int64();
    salt = header.int64();
    int lacking = header.int32();
    Map<String, List<EntryDelta>> deltas = new HashMap<>();
    for (FieldReader record; (record = readRecord(in)) != null; lacking--) {
      String code = record.text(record.int16());
      byte[] body = record.raw(record.remaining());
      if (RoomEntry.readable(body)) {
        rooms.put(code, RoomEntry.decode(body));
        deltas.remove(code);
      } else {
        deltas.computeIfAbsent(code, first -> new ArrayList<>()).add(EntryDelta.decode(body));
      }
    }
    deltas.forEach(
        (code, chain) ->
            chain.forEach(delta -> rooms.computeIfPresent(code, (same, at) -> delta.applyTo(at))));
    rooms.values().removeIf(entry -> !entry.restorable());
    return new Contents(generation, lacking <= 0, rooms);
  }

  private @Nullable FieldReader readRecord(InputStream in) throws IOException {
    FieldReader frame = new FieldReader(in.readNBytes(FRAME_BYTES));
    int length = frame.remaining() < FRAME_BYTES ? 0 : frame.int32();
    if (length <= 0 || length > size) {
      return null;
    }
    byte[] record = in.readNBytes(length);
    return record.length == length && frame.int32() == checksum(record)
        ? new FieldReader(record)
        : null;
  }

  /** Starts again from the top. */
  void begin(long generation, long newSalt, Map<String, RoomEntry> base) throws IOException {
    salt = newSalt;
    channel.position(0);
    // A new buffer, since the last may still hold bytes of a write that failed.
    out = new BufferedOutputStream(raw, BUFFER_BYTES);
    FieldWriter header = new FieldWriter(HEADER_BYTES).int32(MAGIC).int32(FORMAT);
    out.write(header.int64(generation).int64(salt).int32(base.size()).buffer().getBytes());
    end = HEADER_BYTES;
    tails.clear();
    for (Map.Entry<String, RoomEntry> each : base.entrySet()) {
      write(each.getKey(), new LogRecord(each.getValue(), null));
    }
    flush();
  }

  boolean hasSpaceFor(Map<String, LogRecord> records) {
    long bytes = 0;
    for (Map.Entry<String, LogRecord> each : records.entrySet()) {
      EntryDelta delta = usableDelta(each.getKey(), each.getValue());
      bytes +=
          delta == null
              ? bytesOf(each.getValue().entry())
              : RECORD_OVERHEAD + (long) delta.changes().length;
    }
    return bytes <= size - end;
  }

  /** On return the system has them, so they outlast this process. */
  void append(Map<String, LogRecord> records) throws IOException {
    for (Map.Entry<String, LogRecord> each : records.entrySet()) {
      write(each.getKey(), each.getValue());
    }
    flush();
  }

  private @Nullable EntryDelta usableDelta(String code, LogRecord record) {
    Tail tail = tails.get(code);
    EntryDelta delta = record.delta();
    return delta != null && tail != null && tail.deltas < MOST_DELTAS && delta.follows(tail.head)
        ? delta
        : null;
  }

  private void write(String code, LogRecord record) throws IOException {
    EntryDelta delta = usableDelta(code, record);
    RoomEntry entry = record.entry();
    RoomEntry head = entry.withSnapshot(RoomEntry.NO_SNAPSHOT);
    tails.compute(
        code,
        (same, tail) ->
            entry.restorable()
                ? new Tail(head, tail == null || delta == null ? 0 : tail.deltas + 1)
                : null);
    byte[] name = code.getBytes(UTF_8);
    byte[] body = delta == null ? entry.encode() : delta.encode();
    byte[] bytes =
        ByteBuffer.allocate(Short.BYTES + name.length + body.length)
            .putShort((short) name.length)
            .put(name)
            .put(body)
            .array();
    out.write(
        ByteBuffer.allocate(FRAME_BYTES).putInt(bytes.length).putInt(checksum(bytes)).array());
    out.write(bytes);
    end += FRAME_BYTES + bytes.length;
  }

  private void flush() throws IOException {
    out.flush();
    size = Math.max(size, end);
  }

  private int checksum(byte[] record) {
    CRC32C crc = new CRC32C();
    crc.update(ByteBuffer.allocate(Long.BYTES).putLong(salt).array());
    crc.update(record);
    return (int) crc.getValue();
  }

  long size() {
    return size;
  }

  /** With real zeros, since a hole has no claim on the disk. */
  void growTo(long bytes) throws IOException {
    ByteBuffer zeros = ByteBuffer.allocate(BUFFER_BYTES);
    while (size < bytes) {
      size += channel.write(zeros.clear(), size);
    }
  }

  void shrinkTo(long bytes) throws IOException {
    size = channel.truncate(bytes).size();
  }

  /** Any thread may call. */
  void sync() throws IOException {
    channel.force(false);
  }
}
