package dev.roomhub.cluster.directory;

import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Where an owner's checkpoints go. A write succeeds only when it would outlive this node; after a
 * failure it may or may not have happened. Any thread may call, and none blocks.
 */
public interface CheckpointStore {
  /** A checkpoint, release or end. Succeeds with false if the room has another owner now. */
  Future<Boolean> write(String code, RoomEntry entry, Context context);

  /** False while only whole entries may be written. */
  boolean takesDeltas();

  /**
   * Checkpoints of rooms of one {@link Directory#partitionOf partition}. Succeeds with the codes of
   * those that followed what was stored. The others have to be written whole.
   */
  Future<Set<String>> write(int partition, Map<String, EntryDelta> byCode, Context context);

  /** Whether an unanswered write had better not be repeated. */
  boolean isBacklogged();

  /** Whether a new room's checkpoints would have a place. */
  boolean hasSpace();

  /** Completes once not even a power cut could take an answered write back. */
  CompletionStage<?> lasting();

  /** A room's last checkpoint, if that is not in its directory entry. */
  @Nullable RoomEntry outsideDirectory(String code);
}
