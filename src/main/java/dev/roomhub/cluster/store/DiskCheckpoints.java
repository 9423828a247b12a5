package dev.roomhub.cluster.store;

import dev.roomhub.cluster.directory.CheckpointStore;
import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.directory.EntryDelta;
import dev.roomhub.cluster.directory.RoomEntry;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a lone node's checkpoints in its {@link RoomLog}, which takes the place of another node's
 * backup. The directory gets only a room's release or end.
 */
public final class DiskCheckpoints implements CheckpointStore {
  private final RoomLog log;
  private final Directory directory;

  public DiskCheckpoints(RoomLog log, Directory directory) {
    this.log = log;
    this.directory = directory;
  }

  @Override
  public Future<Boolean> write(String code, RoomEntry entry, Context context) {
    log.put(code, entry);
    return entry.ownerless() ? directory.write(code, entry, context) : onceWritten(true, context);
  }

  @Override
  public boolean takesDeltas() {
    return true;
  }

  @Override
  public Future<Set<String>> write(int partition, Map<String, EntryDelta> byCode, Context context) {
    return onceWritten(log.apply(byCode), context);
  }

  private <R> Future<R> onceWritten(R result, Context context) {
    Promise<R> written = Promise.promise();
    log.afterWrite(() -> context.runOnContext(v -> written.complete(result)));
    return written.future();
  }

  /** The log loses no write, so there is never a reason to repeat one. */
  @Override
  public boolean isBacklogged() {
    return true;
  }

  @Override
  public boolean hasSpace() {
    return log.hasSpace();
  }

  @Override
  public CompletionStage<?> lasting() {
    CompletableFuture<Boolean> safe = new CompletableFuture<>();
    log.afterSync(() -> safe.complete(true));
    return safe;
  }

  @Override
  public @Nullable RoomEntry outsideDirectory(String code) {
    return log.last(code);
  }
}
