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
  /** A running room. */
  public interface Source {
    String code();

    /**
     * The age of its last checkpoint; 0 while that holds everything, or a routine one is under way.
     */
    double checkpointAgeMs(long nanos);

    /** Gives its entry at once, unless it has stopped. */
    void beginRoutineCheckpoint(Consumer<RoomEntry> write);

    void routineCheckpointEnded(boolean written);
  }

  /** Under the 2 s by which a host's own writes may fall back when it dies with the node. */
  private static final int DUE_MS = 1_800;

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
    if (room.checkpointAgeMs(nanos) < DUE_MS) {
      return;
    }
    SharedWrite write = new SharedWrite();
    write.take(room);
    // A copy, since a room may stop while it gives its entry.
    for (Source other : List.copyOf(neighbours(room))) {
      if (!write.full() && 2 * other.checkpointAgeMs(nanos) >= DUE_MS) {
        write.take(other);
      }
    }
    write.send();
  }

  private Set<Source> neighbours(Source room) {
    return byPartition.computeIfAbsent(directory.partitionOf(room.code()), id -> new HashSet<>());
  }

  private final class SharedWrite {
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
