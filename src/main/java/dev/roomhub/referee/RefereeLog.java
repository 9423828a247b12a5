package dev.roomhub.referee;

import dev.roomhub.budget.TokenBucket;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one game's rules have done and reported on this node. Any thread may call. */
public final class RefereeLog {
  /** A report with its place in the order of all, and its room's code. */
  public record Entry(long serial, String room, Report report) {}

  private static final Logger LOG = LoggerFactory.getLogger(Referees.class);
  private static final int KEPT = 200;

  /** A place that goes on throwing is logged once in this time. */
  private static final long REPEAT_MS = 60_000;

  private final String game;

  /** Reports then go to the dev server and not to the log, since it knows the author's files. */
  private final boolean attached;

  // Apart, so that a flood of console lines pushes no error out.
  private final Deque<Entry> thrown = new ArrayDeque<>();
  private final Deque<Entry> printed = new ArrayDeque<>();

  private final Map<String, Long> loggedAt = new HashMap<>();
  private final TokenBucket lines = new TokenBucket(0.2, 20);
  private final LongAdder turns = new LongAdder();
  private final LongAdder turnMicros = new LongAdder();
  private long serial;
  private long errors;
  private long restarts;
  private long endedRooms;

  RefereeLog(String game, boolean attached) {
    this.game = game;
    this.attached = attached;
  }

  /** Those of the last few that are of one room, oldest first. */
  public synchronized List<Entry> of(String room) {
    return Stream.concat(thrown.stream(), printed.stream())
        .filter(entry -> entry.room().equals(room))
        .sorted(Comparator.comparingLong(Entry::serial))
        .toList();
  }

  synchronized void add(String room, Report report) {
    keep(room, report);
    errors += report.thrown() ? 1 : 0;
    if (attached) {
      DevServerPipe.report(report);
    } else if (report.thrown()) {
      log(report.place(game), "A referee threw: " + report.describe(game));
    }
  }

  synchronized void refused(Report problem, boolean hasOlder) {
    String outcome =
        hasOlder ? "so its last good one stays in force" : "so its game cannot be played";
    log(
        problem.describe(game),
        "A referee does not load, " + outcome + ": " + problem.describe(game));
  }

  void turnTook(long micros) {
    turns.increment();
    turnMicros.add(micros);
  }

  synchronized void roomEnded(String room, Fault fault) {
    endedRooms++;
    keep(room, Report.error(fault.reason()));
    log(fault.name(), "A room of " + game + " has ended: " + fault.reason());
  }

  synchronized void processLost(boolean isExplained) {
    restarts++;
    if (!isExplained) {
      log("lost", "The referee of " + game + " was killed or stood still. It is started again.");
    }
  }

  synchronized GameStatus status(int rooms, long residentBytes) {
    return new GameStatus(
        game, rooms, turns.sum(), turnMicros.sum(), residentBytes, restarts, endedRooms, errors);
  }

  private void keep(String room, Report report) {
    Deque<Entry> latest = report.thrown() ? thrown : printed;
    if (latest.size() == KEPT) {
      latest.removeFirst();
    }
    latest.addLast(new Entry(++serial, room, report));
  }

  private void log(String subject, String line) {
    long now = TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
    loggedAt.values().removeIf(at -> now - at >= REPEAT_MS);
    if (!loggedAt.containsKey(subject) && lines.take(1, (double) now)) {
      loggedAt.put(subject, now);
      LOG.warn(line);
    }
  }
}
