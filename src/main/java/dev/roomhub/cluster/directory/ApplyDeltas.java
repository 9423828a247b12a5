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
 * Checkpoints of several rooms. It answers true for each entry that its delta {@link
 * EntryDelta#follows}, and leaves any other alone. So one that is late, repeated or from a former
 * owner does nothing.
 *
 * <p>The backup is given the deltas that were applied. If it has missed the base of one it fails,
 * and so the writer gets no word of a backup.
 *
 * <p>Hazelcast sends it by name, which must stay for a rolling upgrade.
 */
final class ApplyDeltas implements EntryProcessor<String, byte[], Boolean>, DataSerializable {
  private static final long serialVersionUID = 1;

  private final transient Map<String, EntryDelta> deltas = new HashMap<>();
  private boolean onBackup;
  private transient @Nullable ApplyDeltas applied;

  /** For {@link #readData}. */
  ApplyDeltas() {}

  ApplyDeltas(Map<String, EntryDelta> byCode) {
    deltas.putAll(byCode);
  }

  @Override
  public @Nullable Boolean process(Map.Entry<String, byte[]> slot) {
    EntryDelta delta = deltas.get(slot.getKey());
    if (delta == null) {
      return null;
    }
    RawEntry stored = RawEntry.in(slot);
    if (stored == null || !delta.follows(stored.head())) {
      if (onBackup) {
        throw new IllegalStateException("This backup has missed a checkpoint");
      }
      return null;
    }
    stored.apply(delta, slot);
    if (applied == null) {
      applied = new ApplyDeltas();
      applied.onBackup = true;
    }
    applied.deltas.put(slot.getKey(), delta);
    return true;
  }

  @Override
  public @Nullable EntryProcessor<String, byte[], Boolean> getBackupProcessor() {
    return applied;
  }

  @Override
  public void writeData(ObjectDataOutput out) throws IOException {
    out.writeBoolean(onBackup);
    out.writeInt(deltas.size());
    for (Map.Entry<String, EntryDelta> each : deltas.entrySet()) {
      out.writeString(each.getKey());
      out.writeByteArray(each.getValue().encode());
    }
  }

  @Override
  public void readData(ObjectDataInput in) throws IOException {
    onBackup = in.readBoolean();
    for (int left = in.readInt(); left > 0; left--) {
      deltas.put(in.readString(), EntryDelta.decode(in.readByteArray()));
    }
  }
}
