package dev.roomhub.cluster.directory;

import com.hazelcast.map.EntryProcessor;
import com.hazelcast.map.ExtendedMapEntry;
import com.hazelcast.nio.ObjectDataInput;
import com.hazelcast.nio.ObjectDataOutput;
import com.hazelcast.nio.serialization.DataSerializable;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A change to a directory entry. It runs on the node that holds the entry, so that checking the
 * epoch and writing are one step. Each is safe to repeat after an answer was lost. The frequent
 * ones write themselves, which costs a fraction of Java's serialization.
 *
 * <p>Hazelcast sends these classes by name. Their names and fields must stay for a rolling upgrade.
 */
public abstract class EntryChange<R> implements EntryProcessor<String, byte[], R> {
  /** How long the directory remembers that a room ended, in case a former owner wakes up. */
  public static final long REMEMBER_END_MS = TimeUnit.MINUTES.toMillis(10);

  /** A room that never moved has only its own late checkpoints to fear. */
  static final long OUTLAST_CHECKPOINTS_MS = TimeUnit.SECONDS.toMillis(30);

  private static final long serialVersionUID = 1;

  private transient @Nullable Put<R> made;

  /** The backup is given the outcome, so that it is right even if it had missed a change. */
  @Override
  public @Nullable EntryProcessor<String, byte[], R> getBackupProcessor() {
    return made;
  }

  final void put(Map.Entry<String, byte[]> slot, RoomEntry entry) {
    made = new Put<>();
    made.value = entry.encode();
    if (entry.ended()) {
      made.lifetimeMs = entry.epoch() > entry.born() ? REMEMBER_END_MS : OUTLAST_CHECKPOINTS_MS;
    }
    made.process(slot);
  }

  /** Answers with an encoded {@link Directory.ClaimResult}. */
  static final class Claim extends EntryChange<byte[]> {
    private static final long serialVersionUID = 1;

    private final String claimant;
    private final String[] living;
    private final Directory.Intent intent;
    private final long clusterTime;

    Claim(String claimant, String[] living, Directory.Intent intent, long clusterTime) {
      this.claimant = claimant;
      this.living = living;
      this.intent = intent;
      this.clusterTime = clusterTime;
    }

    @Override
    public byte[] process(Map.Entry<String, byte[]> slot) {
      RoomEntry stored =
          slot.getValue() == null ? blank(RoomEntry.NOBODY, 0) : RoomEntry.decode(slot.getValue());
      // A node never claims a room that it runs, so an entry in its own name is a leftover.
      if (!stored.node().equals(claimant) && Arrays.asList(living).contains(stored.node())) {
        return answer(Directory.Outcome.ELSEWHERE, blank(stored.node(), stored.epoch()));
      }
      if (stored.restorable()) {
        if (!intent.restores()) {
          if (stored.node().equals(claimant)) {
            put(slot, stored.released()); // Or every other node would send its pages here.
          }
          return answer(Directory.Outcome.UNCLAIMED, blank(RoomEntry.NOBODY, 0));
        }
        RoomEntry claimed = stored.claimedBy(claimant);
        put(slot, claimed);
        return answer(
            claimed.handedOver() ? Directory.Outcome.HANDED_OVER : Directory.Outcome.TAKEN_OVER,
            claimed);
      }
      if (intent.creates()) {
        RoomEntry created = blank(claimant, Math.max(clusterTime, stored.epoch() + 1));
        put(slot, created);
        return answer(Directory.Outcome.CREATED, created);
      }
      if (!stored.ownerless()) {
        put(slot, blank(RoomEntry.NOBODY, stored.epoch()));
      }
      return answer(Directory.Outcome.MISSING, blank(RoomEntry.NOBODY, 0));
    }

    private RoomEntry blank(String node, long epoch) {
      return new RoomEntry(node, epoch, epoch, 0, (double) clusterTime, RoomEntry.NO_SNAPSHOT);
    }

    private static byte[] answer(Directory.Outcome outcome, RoomEntry entry) {
      return new Directory.ClaimResult(outcome, entry).encode();
    }
  }

  /** An owner's checkpoint, release or end. Answers false if the room has another owner now. */
  static final class Write extends EntryChange<Boolean> implements DataSerializable {
    private static final long serialVersionUID = 1;

    private String writer = RoomEntry.NOBODY;
    private byte[] entry = {};

    /** For {@link #readData}. */
    Write() {}

    Write(String writer, RoomEntry entry) {
      this.writer = writer;
      this.entry = entry.encode();
    }

    @Override
    public Boolean process(Map.Entry<String, byte[]> slot) {
      RoomEntry next = RoomEntry.decode(entry);
      if (slot.getValue() != null) {
        RoomEntry stored = RoomEntry.decode(slot.getValue());
        if (next.epoch() < stored.epoch()) {
          return false;
        }
        if (next.epoch() == stored.epoch()) {
          boolean repeatedRelease = stored.ownerless() && next.ownerless() && !stored.ended();
          if (!stored.node().equals(writer) && !repeatedRelease) {
            return false;
          }
          if (next.clock() < stored.clock()) {
            // It was overtaken. The newer one stands for it, and so must have its backup too.
            next = stored;
          }
        }
      }
      put(slot, next);
      return true;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
      out.writeString(writer);
      out.writeByteArray(entry);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
      writer = in.readString();
      entry = in.readByteArray();
    }
  }

  /** What a change came to. A lifetime of 0 is for ever. */
  private static final class Put<R> implements EntryProcessor<String, byte[], R>, DataSerializable {
    private static final long serialVersionUID = 1;

    private byte[] value = {};
    private long lifetimeMs;

    @Override
    public @Nullable R process(Map.Entry<String, byte[]> slot) {
      ((ExtendedMapEntry<String, byte[]>) slot).setValue(value, lifetimeMs, TimeUnit.MILLISECONDS);
      return null;
    }

    @Override
    public void writeData(ObjectDataOutput out) throws IOException {
      out.writeByteArray(value);
      out.writeLong(lifetimeMs);
    }

    @Override
    public void readData(ObjectDataInput in) throws IOException {
      value = in.readByteArray();
      lifetimeMs = in.readLong();
    }
  }
}
