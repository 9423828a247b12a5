package dev.roomhub.cluster.directory;

import io.vertx.core.Context;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Writes the checkpoints that nobody waits for, for the rooms of one event loop. A write to
 * Hazelcast costs about the same for one room as for many of one partition, so a room that is due
 * takes along others that are half due. From then on they are due together.
 */
public final class RoutineCheckpoints {
  public interface RunningRoom {
    String code();

    /** 1 when a routine checkpoint is due; 0 while it needs none, or one is under way. */
    double staleness(long nanos);

    /** Gives its entry at once, unless it has stopped. */
    void beginRoutineCheckpoint(Consumer<RoomEntry> write);

    void routineCheckpointEnded(boolean written);
  }

  // One write must not hold up the loop.
  private static final int MOST_ROOMS = 16;
  private static final int ENOUGH_BYTES = 64 * 1024;

  private final Directory directory;
  private final Context context;
  private final Map<Integer, Set<RunningRoom>> byPartition = new HashMap<>();

  public RoutineCheckpoints(Directory directory, Context context) {
    this.directory = directory;
    this.context = context;
  }

  public void add(RunningRoom room) {
    neighbours(room).add(room);
  }

  public void remove(RunningRoom room) {
    neighbours(room).remove(room);
  }

  public void writeIfDue(RunningRoom room) {
    long nanos = System.nanoTime();
    if (room.staleness(nanos) < 1) {
      return;
    }
    SharedWrite write = new SharedWrite();
    write.take(room);
    // A copy, since a room may stop while it gives its entry.
    for (RunningRoom other : List.copyOf(neighbours(room))) {
      if (!write.full() && 2 * other.staleness(nanos) >= 1) {
        write.take(other);
      }
    }
    write.send();
  }

  private Set<RunningRoom> neighbours(RunningRoom room) {
    return byPartition.computeIfAbsent(directory.partitionOf(room.code()), id -> new HashSet<>());
  }

  private final class SharedWrite {
    private final List<RunningRoom> rooms = new ArrayList<>();
    private final Map<String, RoomEntry> entries = new HashMap<>();
    private int bytes;

    void take(RunningRoom room) {
      rooms.add(room);
      room.beginRoutineCheckpoint(
          entry -> {
            entries.put(room.code(), entry);
            bytes += entry.snapshot().length;
          });
    }

    boolean full() {
      return rooms.size() >= MOST_ROOMS || bytes >= ENOUGH_BYTES;
    }

    void send() {
      directory
          .refresh(entries, context)
          .otherwise(Set.of())
          .onSuccess(
              written ->
                  rooms.forEach(
                      room -> room.routineCheckpointEnded(written.contains(room.code()))));
    }
  }
}
