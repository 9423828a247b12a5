package dev.roomhub.cluster.directory;

import com.hazelcast.map.EntryProcessor;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Routine checkpoints of several rooms, as a node of 0.1.0 sends them. It can overtake other
 * changes, so it only ever puts a newer snapshot into an entry of the same owner and epoch. It
 * answers true for such an entry.
 *
 * <p>Hazelcast sends it by name, which must stay for a rolling upgrade.
 */
final class Refresh implements EntryProcessor<String, byte[], Boolean>, DataSerializable {
  private static final long serialVersionUID = 1;

  private final HashMap<String, byte[]> entries = new HashMap<>();

  void add(String code, RoomEntry entry) {
    entries.put(code, entry.encode());
  }

  @Override
  public @Nullable Boolean process(Map.Entry<String, byte[]> slot) {
    byte[] bytes = entries.get(slot.getKey());
    if (bytes == null || slot.getValue() == null) {
      return null;
    }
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

  @Override
  public void writeData(ObjectDataOutput out) throws IOException {
    out.writeInt(entries.size());
    for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
      out.writeString(entry.getKey());
      out.writeByteArray(entry.getValue());
    }
  }

  @Override
  public void readData(ObjectDataInput in) throws IOException {
    for (int left = in.readInt(); left > 0; left--) {
      entries.put(in.readString(), in.readByteArray());
    }
  }
}
