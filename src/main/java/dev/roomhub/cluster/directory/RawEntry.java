package dev.roomhub.cluster.directory;

import com.hazelcast.config.InMemoryFormat;
import com.hazelcast.internal.serialization.Data;
import com.hazelcast.internal.serialization.impl.HeapData;
import com.hazelcast.map.impl.LazyMapEntry;
import com.hazelcast.query.impl.QueryableEntry;
import dev.roomhub.protocol.codec.ByteDelta;
import java.nio.ByteBuffer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A directory entry in the array in which Hazelcast keeps it. It reaches under Hazelcast's API,
 * which copies the snapshot for each look at the entry, and thrice for a change.
 */
final class RawEntry {
  /** Hazelcast's header, and then the count of the entry's bytes. */
  private static final int START = HeapData.DATA_OFFSET + Integer.BYTES;

  private final byte[] stored;
  private final RoomEntry head;
  private final ByteBuffer snapshot;

  private RawEntry(byte[] stored) {
    this.stored = stored;
    snapshot = ByteBuffer.wrap(stored).position(START);
    head = RoomEntry.decodeHead(snapshot);
  }

  /** Null if there is none, or one of another format. */
  static @Nullable RawEntry in(Map.Entry<String, byte[]> slot) {
    Data value = ((QueryableEntry<?, ?>) slot).getValueData();
    byte[] stored = value == null ? null : value.toByteArray();
    return stored != null && RoomEntry.readable(stored[START]) ? new RawEntry(stored) : null;
  }

  /** The entry without its snapshot. */
  RoomEntry head() {
    return head;
  }

  boolean ended() {
    return head.ownerless() && !snapshot.hasRemaining();
  }

  /** Puts what the delta makes of this entry in its place. */
  @SuppressWarnings("unchecked")
  void apply(EntryDelta delta, Map.Entry<String, byte[]> slot) {
    byte[] nextHead = delta.head().encode();
    byte[] next = ByteDelta.apply(delta.changes(), snapshot, START + nextHead.length);
    ByteBuffer.wrap(next)
        .put(stored, 0, HeapData.DATA_OFFSET)
        .putInt(next.length - START)
        .put(nextHead);
    var entry = (LazyMapEntry<String, Object>) (Map.Entry<String, ?>) slot;
    Data value = new HeapData(next);
    // Or setValue would copy the old entry, only to return it.
    entry.setValueByInMemoryFormat(InMemoryFormat.OBJECT, value);
    entry.setValue(value);
  }
}
