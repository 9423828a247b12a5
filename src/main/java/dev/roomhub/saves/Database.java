package dev.roomhub.saves;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A pool of connections to a database whose schema is up to date. */
final class Database implements AutoCloseable {
  private static final int POSTGRESQL_WRITERS = 4;
  private static final long SPARE_DISK_BYTES = 64L << 20;
  private static final long CONNECT_MS = 2_000;
  private static final long START_CONNECT_MS = 15_000;

  private static final Map<String, String> POSTGRESQL_DEFAULTS =
      Map.of("connectTimeout", "5", "socketTimeout", "5", "ApplicationName", "roomhub");

  /** FULL syncs the log at each commit, so that a commit outlives a power cut too. */
  private static final Map<String, String> SQLITE_DEFAULTS =
      Map.of("journal_mode", "WAL", "synchronous", "FULL", "busy_timeout", "5000");

  interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  private final HikariDataSource pool;

  private final @Nullable Path file;

  private Database(HikariDataSource pool, @Nullable Path file) {
    this.file = file;
    this.pool = pool;
  }

  static Database open(DatabaseUrl url) {
    Path file = url.sqliteFile();
    // Starting is more patient than saving, and a running pool is slow to take up a new time-out.
    try (HikariDataSource patient = pool(url, Schema.CONNECTIONS, START_CONNECT_MS)) {
      if (file == null) {
        Schema.updatePostgresql(patient);
      } else {
        Schema.updateSqlite(patient, file);
      }
    } catch (IOException | SQLException | RuntimeException e) {
      throw SavesException.because("Cannot open the database " + url, e);
    }
    HikariDataSource pool = pool(url, file == null ? POSTGRESQL_WRITERS : 1, CONNECT_MS);
    // So that even its first connection is bound by the time-out.
    pool.setInitializationFailTimeout(-1);
    return new Database(pool, file);
  }

  /** Connects at its first use. */
  private static HikariDataSource pool(DatabaseUrl url, int size, long connectMs) {
    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName("saves");
    pool.setJdbcUrl(url.address());
    pool.getDataSourceProperties()
        .putAll(url.sqliteFile() == null ? POSTGRESQL_DEFAULTS : SQLITE_DEFAULTS);
    pool.getDataSourceProperties().putAll(url.parameters());
    pool.setMaximumPoolSize(size);
    // With no idle minimum the pool dials only on demand, so no back-off delays a recovery.
    pool.setMinimumIdle(0);
    pool.setConnectionTimeout(connectMs);
    pool.setValidationTimeout(connectMs / 2);
    return pool;
  }

  /** Only a file's disk can be seen from here. */
  boolean diskIsNearlyFull() {
    return file != null && file.toFile().getUsableSpace() < SPARE_DISK_BYTES;
  }

  /** How many transactions are worth running at once. */
  int writers() {
    return pool.getMaximumPoolSize();
  }

  /** Returns only after the commit. The pool rolls back what fails. */
  <T> T transaction(Work<T> work) throws SQLException {
    try (Connection connection = pool.getConnection()) {
      connection.setAutoCommit(false);
      T result = work.run(connection);
      connection.commit();
      return result;
    }
  }

  @Override
  public void close() {
    pool.close();
  }
}
