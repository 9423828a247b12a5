package dev.roomhub.saves.database;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;

/** Where the two databases differ. */
public enum Dialect {
  SQLITE("CAST(unixepoch('subsec') * 1000 AS INTEGER)", "") {
    /** Any write takes the whole file's lock, even one that finds no row. */
    @Override
    public void lock(Connection connection, Collection<String> names) throws SQLException {
      Sql.update(connection, "UPDATE roomhub_usage SET bytes = bytes WHERE 0");
    }
  },

  POSTGRESQL("CAST(extract(epoch FROM now()) * 1000 AS BIGINT)", "FOR UPDATE SKIP LOCKED") {
    /** Advisory locks, since they also cover rows that are not there yet. */
    @Override
    public void lock(Connection connection, Collection<String> names) throws SQLException {
      int[] inOrder =
          names.stream()
              .mapToInt(name -> Math.floorMod(name.hashCode(), LOCKS))
              .distinct()
              .sorted()
              .toArray();
      String sql = "SELECT pg_advisory_xact_lock(?, number) FROM unnest(?) AS number";
      Sql.list(connection, sql, row -> true, LOCK_CLASS, inOrder);
    }

    @Override
    public void beginSnapshot(Connection connection) throws SQLException {
      try (Statement settings = connection.createStatement()) {
        settings.execute(
            """
            SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
            SET LOCAL enable_seqscan = off;
            SET LOCAL enable_bitmapscan = off;
            SET LOCAL max_parallel_workers_per_gather = 0
            """);
      }
    }
  };

  /** Names share these, because PostgreSQL has space for only a few thousand locks. */
  private static final int LOCKS = 1024;

  private static final int LOCK_CLASS = 0x526f6f6d; // "Room"

  /** Milliseconds since 1970 by the database's clock, which all nodes share. */
  public final String now;

  /** Ends a query that is to pass over rows which others are changing. */
  public final String skipLocked;

  Dialect(String now, String skipLocked) {
    this.now = now;
    this.skipLocked = skipLocked;
  }

  /**
   * Keeps other transactions away from those persons and rooms, and writes nothing to disk. Call it
   * once, as a transaction's first step.
   */
  public abstract void lock(Connection connection, Collection<String> names) throws SQLException;

  /**
   * The first step of a transaction of short walks along indexes. They then all see one moment, as
   * they always do in SQLite, and statistics from before a table grew cannot turn one into a scan.
   */
  public void beginSnapshot(Connection connection) throws SQLException {}
}
