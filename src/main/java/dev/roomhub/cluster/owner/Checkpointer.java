package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.directory.CheckpointStore;
import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.directory.EntryDelta;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.protocol.codec.IncrementalWriter;
import dev.roomhub.protocol.codec.IncrementalWriter.Outline;
import dev.roomhub.room.Room;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Stores one running room's checkpoints. Each is tried once as a delta from the one before, and
 * then whole, which holds whatever became of earlier writes. Runs on the room's loop.
 */
final class Checkpointer implements CheckpointBatches.RunningRoom {
  private final Ownership ownership;
  private final Room room;
  private final boolean durable;
  private final Directory directory;
  private final CheckpointStore store;
  private final CheckpointBatches batches;
  private final Context context;
  private final Consumer<DoubleConsumer> step;
  private final Runnable deposed;

  /** Null unless the room runs. */
  private CheckpointBatches.@Nullable Partition partition;

  private Outline last = Outline.NONE;
  private double lastTakenAt;
  private boolean routineUnderWay;

  /**
   * @param durable false on a lone node that has no folder to write to
   * @param step makes a call into the room, with the room's time, unless it has stopped
   * @param deposed is told if the room turns out to have another owner
   */
  Checkpointer(
      Ownership ownership,
      Room room,
      boolean durable,
      Directory directory,
      CheckpointStore store,
      CheckpointBatches batches,
      Context context,
      Consumer<DoubleConsumer> step,
      Runnable deposed) {
    this.ownership = ownership;
    this.room = room;
    this.durable = durable;
    this.directory = directory;
    this.store = store;
    this.batches = batches;
    this.context = context;
    this.step = step;
    this.deposed = deposed;
  }

  void start() {
    partition = batches.partition(directory.partitionOf(ownership.code()));
    partition.add(this);
  }

  void stop() {
    if (partition != null) {
      partition.remove(this);
      partition = null;
    }
  }

  /** Something in the room waits for a checkpoint. */
  void ask(boolean urgent) {
    if (partition != null) {
      partition.ask(this, urgent);
    }
  }

  void writeRoutineIfDue() {
    if (partition != null) {
      partition.writeRoutineIfDue(this);
    }
  }

  /** Enters the room in the directory again, or finds out that it has another owner. */
  void confirm() {
    write(new Attempts(), () -> {});
  }

  /** Completes, on any thread, once nothing can take back the checkpoints that have been stored. */
  CompletionStage<?> lasting() {
    return store.lasting();
  }

  @Override
  public double frameMs() {
    return room.frameMs();
  }

  @Override
  public double staleness(long nanos) {
    return routineUnderWay ? 0 : room.staleness(ownership.clockAt(nanos));
  }

  @Override
  public void checkpoint(DeltaBatch batch) {
    step.accept(
        time -> {
          boolean awaited = room.beginCheckpoint(time);
          routineUnderWay |= !awaited;
          Attempts attempts = new Attempts();
          if (batch.isOpen() && last != Outline.NONE) {
            attempts.delta = batch.add(ownership.code(), takeDelta(time));
          } else {
            attempts.takeWhole(time);
          }
          write(
              attempts,
              awaited ? () -> step.accept(room::checkpointed) : () -> routineUnderWay = false);
        });
  }

  private EntryDelta takeDelta(double time) {
    double baseClock = lastTakenAt;
    RoomEntry head = directory.checkpointEntry(ownership, time, RoomEntry.NO_SNAPSHOT);
    return new EntryDelta(head, baseClock, take(last, time).toDelta());
  }

  private IncrementalWriter take(Outline base, double time) {
    IncrementalWriter out = new IncrementalWriter(base);
    room.writeSnapshot(out, time);
    last = out.outline();
    lastTakenAt = time;
    return out;
  }

  private void write(Attempts attempts, Runnable stored) {
    RetryingWrite.to(attempts, this::after)
        .onSuccess(stillMine -> (stillMine ? stored : deposed).run());
  }

  private Runnable after(long ms, Runnable work) {
    Vertx vertx = context.owner();
    long timer = vertx.setTimer(ms, id -> work.run());
    return () -> vertx.cancelTimer(timer);
  }

  /**
   * Those of one checkpoint. A snapshot that is taken for a later attempt holds all that it did.
   */
  private final class Attempts implements RetryingWrite.Target {
    private @Nullable Future<Boolean> delta;
    private byte @Nullable [] whole;
    private double takenAt;

    void takeWhole(double time) {
      whole = durable ? take(Outline.NONE, time).toBytes() : RoomEntry.NO_SNAPSHOT;
      takenAt = time;
    }

    @Override
    public Future<Boolean> write() {
      Future<Boolean> first = delta;
      if (first != null) {
        delta = null;
        return first;
      }
      if (whole == null) {
        step.accept(this::takeWhole);
      }
      byte[] snapshot = whole;
      return snapshot == null
          ? Future.failedFuture("the room has stopped")
          : store.write(
              ownership.code(), directory.checkpointEntry(ownership, takenAt, snapshot), context);
    }

    @Override
    public boolean isWanted() {
      return partition != null;
    }

    @Override
    public boolean isBacklogged() {
      return store.isBacklogged();
    }
  }
}
