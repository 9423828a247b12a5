package dev.roomhub.cluster.directory;

import com.hazelcast.map.EntryProcessor;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Routine checkpoints of several rooms. It can overtake other changes, so it only ever puts a newer
 * snapshot into an entry of the same owner and epoch. It answers true for such an entry.
 */
final class Refresh implements EntryProcessor<String, byte[], Boolean> {
  private static final long serialVersionUID = 1;

  private final String[] codes;
  private final byte[][] entries;

  Refresh(Map<String, RoomEntry> byCode) {
    codes = byCode.keySet().toArray(String[]::new);
    entries = byCode.values().stream().map(RoomEntry::encode).toArray(byte[][]::new);
  }

  @Override
  public @Nullable Boolean process(Map.Entry<String, byte[]> slot) {
    if (slot.getValue() == null) {
      return null;
    }
    byte[] bytes = entries[Arrays.asList(codes).indexOf(slot.getKey())];
    RoomEntry next = RoomEntry.decode(bytes);
    RoomEntry stored = RoomEntry.decode(slot.getValue());
    if (next.epoch() != stored.epoch() || !next.node().equals(stored.node())) {
      return null;
    }
    if (next.clock() > stored.clock()) {
      slot.setValue(bytes);
    }
    return true;
  }
}
