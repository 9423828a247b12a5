package dev.roomhub.referee;

import dev.roomhub.budget.TokenBucket;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one game's rules have done and reported on this node. Any thread may call. */
public final class Journal {
  /** A report with its place in the order of all. */
  public record Entry(long serial, Report report) {}

  private static final Logger LOG = LoggerFactory.getLogger(Referees.class);
  private static final int KEPT = 200;

  /** A place that goes on throwing is logged once in this time. */
  private static final long REPEAT_MS = 60_000;

  private final String game;
  private final Deque<Entry> latest = new ArrayDeque<>();
  private final Map<String, Long> loggedAt = new HashMap<>();
  private final TokenBucket lines = new TokenBucket(0.2, 20);
  private final LongAdder turns = new LongAdder();
  private final LongAdder turnMicros = new LongAdder();
  private long serial;
  private long errors;
  private long restarts;
  private long endedRooms;

  Journal(String game) {
    this.game = game;
  }

  /** The last few after that serial, oldest first. */
  public synchronized List<Entry> after(long seen) {
    return latest.stream().filter(entry -> entry.serial() > seen).toList();
  }

  synchronized void add(Report report) {
    keep(report);
    if (report.thrown()) {
      errors++;
      log(report.place(game), "A referee threw: " + report.describe(game));
    }
  }

  synchronized void refused(Report problem, boolean hasOlder) {
    keep(problem);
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

  synchronized void roomEnded(Fault fault) {
    endedRooms++;
    keep(Report.error(fault.reason()));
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

  private void keep(Report report) {
    if (latest.size() == KEPT) {
      latest.removeFirst();
    }
    latest.addLast(new Entry(++serial, report));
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
