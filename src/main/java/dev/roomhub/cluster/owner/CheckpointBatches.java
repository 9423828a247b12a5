package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.directory.CheckpointStore;
import dev.roomhub.cluster.loop.Ticker;
import io.vertx.core.Context;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides when the rooms of one event loop take their checkpoints. A write costs about the same for
 * one room as for many of one partition, and several writes cost less together than apart.
 *
 * <p>On a quiet loop a checkpoint that something waits for is taken at once. While they keep coming
 * they are taken together once a frame, on a beat; a verdict has to wait for a frame anyway. A
 * routine one takes along those that are half due, and from then on they are due together.
 */
final class CheckpointBatches {
  interface RunningRoom {
    double frameMs();

    /** 1 when a routine checkpoint is due; 0 while it needs none, or one is under way. */
    double staleness(long nanos);

    /** Takes a checkpoint, unless it has stopped, and adds it to the batch if it can. */
    void checkpoint(DeltaBatch batch);
  }

  /** So many are worth a write of their own, and more would hold up the loop. */
  static final int MOST_ROOMS = 32;

  private final CheckpointStore store;
  private final Context context;
  private final Ticker ticker;
  private final Map<Integer, Partition> partitions = new HashMap<>();

  /** For each frame period that has a beat, whether a room has asked since the last. */
  private final Map<Double, Boolean> beats = new HashMap<>();

  CheckpointBatches(CheckpointStore store, Context context, Ticker ticker) {
    this.store = store;
    this.context = context;
    this.ticker = ticker;
  }

  Partition partition(int id) {
    return partitions.computeIfAbsent(id, Partition::new);
  }

  private boolean beat(double frameMs) {
    if (!Boolean.TRUE.equals(beats.remove(frameMs))) {
      return false;
    }
    beats.put(frameMs, false);
    partitions.values().forEach(Partition::writeDue);
    return true;
  }

  /** This loop's rooms of one partition. */
  final class Partition {
    private final int id;
    private final Set<RunningRoom> rooms = new HashSet<>();
    private final Set<RunningRoom> due = new LinkedHashSet<>();
    private boolean writesSoon;

    private Partition(int id) {
      this.id = id;
    }

    void add(RunningRoom room) {
      rooms.add(room);
    }

    void remove(RunningRoom room) {
      rooms.remove(room);
      due.remove(room);
    }

    /** Something waits for that room's next checkpoint. It is never taken before this returns. */
    void ask(RunningRoom room, boolean urgent) {
      boolean isNew = due.add(room);
      if (urgent || due.size() >= MOST_ROOMS) {
        writeSoon();
      } else if (isNew && beats.put(room.frameMs(), true) == null) {
        double frameMs = room.frameMs();
        context.runOnContext(v -> ticker.add(frameMs, () -> beat(frameMs)));
        writeSoon();
      }
    }

    private void writeSoon() {
      if (!writesSoon) {
        writesSoon = true;
        context.runOnContext(
            v -> {
              writesSoon = false;
              writeDue();
            });
      }
    }

    void writeRoutineIfDue(RunningRoom room) {
      long nanos = System.nanoTime();
      if (room.staleness(nanos) < 1) {
        return;
      }
      due.add(room);
      for (RunningRoom other : rooms) {
        if (due.size() < MOST_ROOMS && 2 * other.staleness(nanos) >= 1) {
          due.add(other);
        }
      }
      writeDue();
    }

    private void writeDue() {
      if (due.isEmpty()) {
        return;
      }
      DeltaBatch batch = new DeltaBatch(store, id, context);
      // A copy, since a room may stop, or ask once more, on the way to its snapshot.
      for (RunningRoom room : List.copyOf(due)) {
        room.checkpoint(batch);
        due.remove(room);
      }
      batch.send();
    }
  }
}
