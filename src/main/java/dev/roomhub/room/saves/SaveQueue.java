package dev.roomhub.room.saves;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A room's line at the database for each person's save. One request of a line is out at a time, so
 * they take effect in order, and nobody waits behind questions about other people's saves.
 */
final class SaveQueue {
  interface Job {
    /** Null when there turns out to be nothing to ask. */
    @Nullable SaveRequest first();

    /** The request that follows from an answer, or null when the job is done. */
    @Nullable SaveRequest next(SaveAnswer answer);
  }

  private static final int JOBS_IN_A_LINE = 16;

  /** Twice the players that a lobby can have. */
  private static final int LINES = 128;

  private static final SaveAnswer.Failed SWAMPED =
      new SaveAnswer.Failed("The saves cannot keep up. Try again in a moment.");

  private final SaveStore store;

  /** The first job of each line is the one whose request is out. */
  private final Map<SaveRequest.Key, Deque<Job>> lines = new HashMap<>();

  private final Map<Long, SaveRequest.Key> out = new HashMap<>();
  private final Map<SaveRequest.Key, SaveRequest> heldWrites = new HashMap<>(0);
  private boolean holdsWrites;
  private long lastTicket;

  SaveQueue(SaveStore store) {
    this.store = store;
  }

  boolean isEmpty() {
    return lines.isEmpty();
  }

  List<Job> all() {
    return lines.values().stream().flatMap(Deque::stream).toList();
  }

  /** The last job of a line, unless it has begun. */
  @Nullable Job lastWaiting(SaveRequest.Key key) {
    Deque<Job> line = lines.get(key);
    return line == null || line.size() == 1 ? null : line.getLast();
  }

  /** A job that does not fit fails at once. */
  void add(SaveRequest.Key key, Job job) {
    Deque<Job> line = lines.get(key);
    if (line == null ? lines.size() == LINES : line.size() == JOBS_IN_A_LINE) {
      job.next(SWAMPED);
    } else if (line != null) {
      line.addLast(job);
    } else {
      line = new ArrayDeque<>(List.of(job));
      lines.put(key, line);
      proceed(key, line, job.first());
    }
  }

  /** While it is on, a line whose turn has come to write waits. */
  void holdWrites(boolean on) {
    holdsWrites = on;
    if (!on) {
      heldWrites.forEach(this::send);
      heldWrites.clear();
    }
  }

  void answered(long ticket, SaveAnswer answer) {
    SaveRequest.Key key = out.remove(ticket);
    Deque<Job> line = lines.get(key);
    if (key != null && line != null) {
      proceed(key, line, line.getFirst().next(answer));
    }
  }

  private void proceed(SaveRequest.Key key, Deque<Job> line, @Nullable SaveRequest request) {
    SaveRequest next = request;
    while (next == null) {
      line.removeFirst();
      if (line.isEmpty()) {
        lines.remove(key);
        return;
      }
      next = line.getFirst().first();
    }
    if (holdsWrites && next instanceof SaveRequest.Write) {
      heldWrites.put(key, next);
    } else {
      send(key, next);
    }
  }

  private void send(SaveRequest.Key key, SaveRequest request) {
    out.put(++lastTicket, key);
    store.askSaves(lastTicket, request);
  }
}
