package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.directory.CheckpointStore;
import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.loop.RoundQueue;
import dev.roomhub.cluster.loop.Ticker;
import dev.roomhub.room.Room;
import io.vertx.core.Context;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/** An event loop that runs rooms. They share its ticker and its writes of checkpoints. */
public final class RoomLoop {
  private final Context context;
  private final Ticker ticker;
  private final Executor atRoundEnd;
  private final Directory directory;
  private final CheckpointStore store;
  private final CheckpointBatches batches;

  public RoomLoop(Context context, Ticker ticker, Directory directory, CheckpointStore store) {
    this.context = context;
    this.ticker = ticker;
    atRoundEnd = new RoundQueue(context);
    this.directory = directory;
    this.store = store;
    batches = new CheckpointBatches(store, context, ticker);
  }

  /** Any thread may call. */
  void run(Runnable work) {
    context.runOnContext(v -> work.run());
  }

  Executor atRoundEnd() {
    return atRoundEnd;
  }

  Ticker ticker() {
    return ticker;
  }

  Checkpointer checkpointer(
      Ownership ownership,
      Room room,
      boolean durable,
      Consumer<DoubleConsumer> step,
      Runnable deposed) {
    return new Checkpointer(
        ownership, room, durable, directory, store, batches, context, step, deposed);
  }
}
