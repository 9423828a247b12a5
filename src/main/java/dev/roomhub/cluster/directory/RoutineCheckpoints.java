package dev.roomhub.cluster.directory;

import dev.roomhub.room.Room;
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
  /** A running room. */
  public interface Source {
    String code();

    /** See {@link Room#unkeptMs}. It is 0 while a routine checkpoint is under way. */
    double unkeptMs(long nanos);

    /** Gives its entry at once, unless it has stopped. */
    void beginRoutineCheckpoint(Consumer<RoomEntry> batch);

    void routineCheckpointEnded(boolean written);
  }

  // One write must not hold up the loop.
  private static final int MOST_ROOMS = 16;
  private static final int ENOUGH_BYTES = 64 * 1024;

  private final Directory directory;
  private final Context context;
  private final Map<Integer, Set<Source>> byPartition = new HashMap<>();

  public RoutineCheckpoints(Directory directory, Context context) {
    this.directory = directory;
    this.context = context;
  }

  public void add(Source room) {
    neighbours(room).add(room);
  }

  public void remove(Source room) {
    neighbours(room).remove(room);
  }

  public void writeIfDue(Source room) {
    long nanos = System.nanoTime();
    if (room.unkeptMs(nanos) < Room.ROUTINE_CHECKPOINT_MS) {
      return;
    }
    Batch batch = new Batch();
    batch.take(room);
    // A copy, since a room may stop while it gives its entry.
    for (Source other : List.copyOf(neighbours(room))) {
      if (!batch.full() && 2 * other.unkeptMs(nanos) >= Room.ROUTINE_CHECKPOINT_MS) {
        batch.take(other);
      }
    }
    batch.write();
  }

  private Set<Source> neighbours(Source room) {
    return byPartition.computeIfAbsent(directory.partitionOf(room.code()), id -> new HashSet<>());
  }

  private final class Batch {
    private final List<Source> rooms = new ArrayList<>();
    private final Map<String, RoomEntry> entries = new HashMap<>();
    private int bytes;

    void take(Source room) {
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

    void write() {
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
