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
  public interface Kept {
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
  private final Map<Integer, Set<Kept>> byPartition = new HashMap<>();

  public RoutineCheckpoints(Directory directory, Context context) {
    this.directory = directory;
    this.context = context;
  }

  public void add(Kept room) {
    neighbours(room).add(room);
  }

  public void remove(Kept room) {
    neighbours(room).remove(room);
  }

  public void writeIfDue(Kept room) {
    long nanos = System.nanoTime();
    if (room.unkeptMs(nanos) < Room.ROUTINE_CHECKPOINT_MS) {
      return;
    }
    List<Kept> rooms = new ArrayList<>(List.of(room));
    for (Kept other : neighbours(room)) {
      if (rooms.size() < MOST_ROOMS
          && !other.equals(room)
          && 2 * other.unkeptMs(nanos) >= Room.ROUTINE_CHECKPOINT_MS) {
        rooms.add(other);
      }
    }
    write(rooms);
  }

  private void write(List<Kept> rooms) {
    Map<String, RoomEntry> entries = new HashMap<>();
    List<Kept> begun = new ArrayList<>();
    int bytes = 0;
    for (int i = 0; i < rooms.size() && bytes < ENOUGH_BYTES; i++) {
      Kept room = rooms.get(i);
      begun.add(room);
      room.beginRoutineCheckpoint(entry -> entries.put(room.code(), entry));
      RoomEntry given = entries.get(room.code());
      bytes += given == null ? 0 : given.snapshot().length;
    }
    directory
        .refresh(entries, context)
        .otherwise(Set.of())
        .onSuccess(
            written ->
                begun.forEach(room -> room.routineCheckpointEnded(written.contains(room.code()))));
  }

  private Set<Kept> neighbours(Kept room) {
    return byPartition.computeIfAbsent(directory.partitionOf(room.code()), id -> new HashSet<>());
  }
}
