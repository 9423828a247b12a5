package dev.roomhub.cluster.directory;

import com.hazelcast.core.HazelcastInstance;
import dev.roomhub.cluster.member.HazelcastSetup;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Keeps checkpoints in the rooms' directory entries, which have their backups on other nodes. */
public final class ClusterCheckpoints implements CheckpointStore {
  private static final long BACKLOG_BYTES = 4 << 20;

  private final AtomicLong unansweredBytes = new AtomicLong();
  private final HazelcastInstance hazelcast;
  private final Directory directory;

  public ClusterCheckpoints(HazelcastInstance hazelcast, Directory directory) {
    this.hazelcast = hazelcast;
    this.directory = directory;
  }

  @Override
  public Future<Boolean> write(String code, RoomEntry entry, Context context) {
    int bytes = entry.snapshot().length;
    unansweredBytes.addAndGet(bytes);
    return directory
        .write(code, entry, context)
        .onComplete(either -> unansweredBytes.addAndGet(-bytes));
  }

  /** An older node that joins just after the answer cannot read the write, which then fails. */
  @Override
  public boolean takesDeltas() {
    return HazelcastSetup.allKnowEntryDeltas(hazelcast);
  }

  @Override
  public Future<Set<String>> write(int partition, Map<String, EntryDelta> byCode, Context context) {
    return directory.apply(partition, byCode, context);
  }

  /** Hazelcast holds a copy of each unanswered write, as for a frozen node. */
  @Override
  public boolean isBacklogged() {
    return unansweredBytes.get() > BACKLOG_BYTES;
  }

  @Override
  public boolean hasSpace() {
    return true;
  }

  @Override
  public CompletionStage<?> lasting() {
    return CompletableFuture.completedFuture(true);
  }

  @Override
  public @Nullable RoomEntry outsideDirectory(String code) {
    return null;
  }
}
