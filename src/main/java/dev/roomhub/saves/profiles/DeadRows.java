package dev.roomhub.saves.profiles;

import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** Removes the journals and leases of rooms that are long gone, a few at a time. */
public final class DeadRows {
  /** Far longer than any outage that a room waits out. */
  private static final Duration AGE = Duration.ofDays(30);

  private static final Duration GAP = Duration.ofSeconds(10);
  private static final int ROWS_AT_ONCE = 1_000;

  private final List<String> deletions;
  private long dueAt = System.nanoTime();

  public DeadRows(Dialect dialect) {
    deletions =
        List.of(
            deletion(dialect, "roomhub_journals", "room", "written_at"),
            deletion(dialect, "roomhub_leases", "person, namespace", "taken_at"));
  }

  private static String deletion(Dialect dialect, String table, String key, String time) {
    return """
    DELETE FROM %1$s WHERE (%2$s) IN
    (SELECT %2$s FROM %1$s WHERE %3$s < %4$s - %5$s ORDER BY %3$s LIMIT %6$s %7$s)
    """
        .formatted(table, key, time, dialect.now, AGE.toMillis(), ROWS_AT_ONCE, dialect.skipLocked);
  }

  /** True for one caller in each gap. */
  public synchronized boolean takeTurn() {
    long now = System.nanoTime();
    boolean isDue = now - dueAt >= 0;
    if (isDue) {
      dueAt = now + GAP.toNanos();
    }
    return isDue;
  }

  /** Gives their number. */
  public int remove(Connection connection) throws SQLException {
    int removed = 0;
    for (String deletion : deletions) {
      removed += Sql.update(connection, deletion);
    }
    return removed;
  }
}
