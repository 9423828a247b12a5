package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.directory.CheckpointStore;
import dev.roomhub.cluster.directory.EntryDelta;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** The checkpoints of one partition that go into one write. */
final class DeltaBatch {
  private final CheckpointStore store;
  private final int partition;
  private final Context context;
  private final boolean open;
  private final Map<String, EntryDelta> deltas = new HashMap<>();
  private final Map<String, Promise<Boolean>> answers = new HashMap<>();

  DeltaBatch(CheckpointStore store, int partition, Context context) {
    this.store = store;
    this.partition = partition;
    this.context = context;
    open = store.takesDeltas();
  }

  boolean isOpen() {
    return open;
  }

  /** Succeeds once the checkpoint is stored, and fails if it may not be. */
  Future<Boolean> add(String code, EntryDelta delta) {
    Promise<Boolean> answer = Promise.promise();
    deltas.put(code, delta);
    answers.put(code, answer);
    return answer.future();
  }

  void send() {
    if (!deltas.isEmpty()) {
      store.write(partition, deltas, context).otherwise(Set.of()).onSuccess(this::answer);
    }
  }

  private void answer(Set<String> written) {
    answers.forEach(
        (code, answer) -> {
          if (written.contains(code)) {
            answer.complete(true);
          } else {
            answer.fail("the delta was not taken");
          }
        });
  }
}
