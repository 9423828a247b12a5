package dev.roomhub.cluster.directory;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.HazelcastInstanceAware;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.spi.impl.merge.MapMergingEntryImpl;
import com.hazelcast.spi.merge.MergingValue;
import com.hazelcast.spi.merge.SplitBrainMergePolicy;
import dev.roomhub.cluster.member.MemberBus;
import org.jspecify.annotations.Nullable;

/**
 * What the directory keeps of the smaller part's entries when a split heals. A living owner writes
 * its rooms again itself, and merging those would bring ended ones back. A room without one has no
 * other copy, so it is kept unless the directory knows of a later owner.
 *
 * <p>Its name must stay: Hazelcast sends it, and operators' copies of cluster.xml hold it.
 */
public final class OrphanMergePolicy
    implements SplitBrainMergePolicy<byte[], MergingValue<byte[]>, Object>, HazelcastInstanceAware {
  private @Nullable HazelcastInstance hazelcast;

  @Override
  public void setHazelcastInstance(HazelcastInstance instance) {
    hazelcast = instance;
  }

  @Override
  public @Nullable Object merge(MergingValue<byte[]> merging, @Nullable MergingValue<byte[]> kept) {
    if (wins(merging.getDeserializedValue(), kept == null ? null : kept.getDeserializedValue())) {
      return merging.getRawValue();
    }
    if (kept == null) {
      return null;
    }
    keepExpiry((MapMergingEntryImpl<?, ?>) kept, (MapMergingEntryImpl<?, ?>) merging);
    return kept.getRawValue();
  }

  /**
   * Hazelcast gives whichever value stays the expiry of the merging entry. A running room that met
   * an ended one would drop out of the directory, and the next join would make another in its
   * place.
   */
  private static void keepExpiry(
      MapMergingEntryImpl<?, ?> kept, MapMergingEntryImpl<?, ?> merging) {
    merging
        .setTtl(kept.getTtl())
        .setExpirationTime(kept.getExpirationTime())
        .setLastUpdateTime(kept.getLastUpdateTime());
  }

  private boolean wins(byte[] merging, byte @Nullable [] kept) {
    if (!RoomEntry.readable(merging) || (kept != null && !RoomEntry.readable(kept))) {
      return kept == null;
    }
    RoomEntry entry = RoomEntry.decode(merging);
    return entry.restorable()
        && !lives(entry.node())
        && (kept == null || entry.epoch() > RoomEntry.decode(kept).epoch());
  }

  private boolean lives(String node) {
    return hazelcast != null
        && hazelcast.getCluster().getMembers().stream()
            .anyMatch(member -> node.equals(member.getAttribute(MemberBus.NODE_ID)));
  }

  @Override
  public void writeData(ObjectDataOutput out) {}

  @Override
  public void readData(ObjectDataInput in) {}
}
