package dev.roomhub.saves;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import org.flywaydb.core.Flyway;

/** A pool of connections to a database whose schema is up to date. */
final class Database implements AutoCloseable {
  private static final int POSTGRESQL_WRITERS = 4;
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
  private final int writers;

  private Database(DatabaseUrl url, Map<String, String> defaults, int writers) {
    this.writers = writers;
    HikariConfig config = new HikariConfig();
    config.setPoolName("saves");
    config.setJdbcUrl(url.address());
    config.getDataSourceProperties().putAll(defaults);
    config.getDataSourceProperties().putAll(url.parameters());
    // Flyway holds a second connection while it migrates.
    config.setMaximumPoolSize(writers + 1);
    // With no idle minimum the pool dials only on demand, so no back-off delays a recovery.
    config.setMinimumIdle(0);
    config.setConnectionTimeout(START_CONNECT_MS);
    config.setValidationTimeout(CONNECT_MS / 2);
    pool = new HikariDataSource(config);
    try {
      migrate();
    } catch (RuntimeException e) {
      pool.close();
      throw e;
    }
    pool.getHikariConfigMXBean().setConnectionTimeout(CONNECT_MS);
  }

  static Database open(DatabaseUrl url) {
    try {
      Path file = url.sqliteFile();
      return file == null
          ? new Database(url, POSTGRESQL_DEFAULTS, POSTGRESQL_WRITERS)
          : openSqlite(url, file);
    } catch (IOException | RuntimeException e) {
      throw SavesException.because("Cannot open the database " + url, e);
    }
  }

  /** Flyway locks PostgreSQL while it migrates, but not SQLite, so nodes take turns here. */
  private static synchronized Database openSqlite(DatabaseUrl url, Path file) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try (FileChannel turn = FileChannel.open(Path.of(file + ".lock"), CREATE, WRITE);
        FileLock ignored = turn.lock()) {
      return new Database(url, SQLITE_DEFAULTS, 1);
    }
  }

  private void migrate() {
    Flyway.configure(Database.class.getClassLoader())
        .dataSource(pool)
        .locations("classpath:dev/roomhub/saves/schema")
        .failOnMissingLocations(true)
        // The database may hold another program's tables.
        .table("roomhub_schema")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();
  }

  /** How many transactions are worth running at once. */
  int writers() {
    return writers;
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
