package dev.roomhub.saves.database;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The connections to a database whose schema is up to date. */
public final class Database implements AutoCloseable {
  private static final int POSTGRESQL_WRITERS = 5;
  private static final int READERS = 3;
  private static final long CONNECT_MS = 2_000;
  private static final long START_CONNECT_MS = 15_000;

  /** A migration may index a large table. */
  private static final String START_ANSWER_SECONDS = "60";

  private static final Map<String, String> POSTGRESQL_DEFAULTS =
      Map.of("connectTimeout", "5", "socketTimeout", "5", "ApplicationName", "roomhub");

  /** A frozen node must not keep its locks, nor one that gave up its place in the line for them. */
  private static final String POSTGRESQL_WRITER_SETTINGS =
      "SET idle_in_transaction_session_timeout = '10s'; SET lock_timeout = '5s'";

  /** FULL syncs the log at each commit, so that a commit outlives a power cut too. */
  private static final Map<String, String> SQLITE_DEFAULTS =
      Map.of("journal_mode", "WAL", "synchronous", "FULL", "busy_timeout", "5000");

  public interface Work<T> {
    T run(Connection connection) throws SQLException;
  }

  private final @Nullable Path file;
  private final Reachability reachability;
  private final Pool writers;
  private final Pool readers;

  private Database(DatabaseUrl url) {
    file = url.sqliteFile();
    reachability = new Reachability(url.address(), properties(url));
    HikariDataSource writing = pool(url, file == null ? POSTGRESQL_WRITERS : 1, CONNECT_MS);
    if (file == null) {
      writing.setConnectionInitSql(POSTGRESQL_WRITER_SETTINGS);
      writing.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    }
    writers = new Pool(writing, reachability);
    readers = new Pool(pool(url, READERS, CONNECT_MS), reachability);
  }

  public static Database open(DatabaseUrl url) {
    Path file = url.sqliteFile();
    // Starting is more patient than saving, and a running pool is slow to take up a new time-out.
    try (HikariDataSource patient = pool(url, Schema.CONNECTIONS, START_CONNECT_MS)) {
      if (file == null) {
        patient.addDataSourceProperty("socketTimeout", START_ANSWER_SECONDS);
        Schema.updatePostgresql(patient);
      } else {
        SpareSpace.free(file);
        Schema.updateSqlite(patient, file);
      }
    } catch (IOException | SQLException | RuntimeException e) {
      throw DatabaseException.because("Cannot open the database " + url, e);
    }
    return new Database(url);
  }

  /** Leaves no trace where no hub has been, since that is likelier a wrong address. */
  public static Database openExisting(DatabaseUrl url) {
    Path file = url.sqliteFile();
    if (file != null && !Files.isRegularFile(file)) {
      throw new DatabaseException("There is no database at " + file);
    }
    Properties unchanging = properties(url);
    unchanging.remove("journal_mode");
    try (Connection connection = DriverManager.getConnection(url.address(), unchanging);
        ResultSet table = connection.getMetaData().getTables(null, null, "roomhub_saves", null)) {
      if (!table.next()) {
        throw new DatabaseException("No hub has used the database " + url);
      }
    } catch (SQLException e) {
      throw DatabaseException.because("Cannot open the database " + url, e);
    }
    return open(url);
  }

  /** Connects at its first use. */
  private static HikariDataSource pool(DatabaseUrl url, int size, long connectMs) {
    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName("saves");
    pool.setJdbcUrl(url.address());
    pool.getDataSourceProperties().putAll(properties(url));
    pool.setMaximumPoolSize(size);
    // With no idle minimum the pool dials only on demand, so no back-off delays a recovery.
    pool.setMinimumIdle(0);
    pool.setConnectionTimeout(connectMs);
    pool.setValidationTimeout(connectMs / 2);
    return pool;
  }

  private static Properties properties(DatabaseUrl url) {
    Properties properties = new Properties();
    properties.putAll(url.sqliteFile() == null ? POSTGRESQL_DEFAULTS : SQLITE_DEFAULTS);
    properties.putAll(url.parameters());
    return properties;
  }

  /** Only a file's disk can be seen from here. */
  boolean diskIsNearlyFull() {
    return file != null && DiskSpace.freeBytesAt(file) < 0;
  }

  public Dialect dialect() {
    return file == null ? Dialect.POSTGRESQL : Dialect.SQLITE;
  }

  public Pool writers() {
    return writers;
  }

  /** They wait for no writer. */
  public Pool readers() {
    return readers;
  }

  /** For a caller that may block. Returns only after the commit, and rolls back what fails. */
  public <T> T transaction(Work<T> work) throws SQLException {
    return writers.transaction(work, System.nanoTime(), TimeUnit.MINUTES.toNanos(1));
  }

  /** The same, on a connection of the readers. */
  public <T> T read(Work<T> work) throws SQLException {
    return readers.transaction(work, System.nanoTime(), TimeUnit.MINUTES.toNanos(1));
  }

  @Override
  public void close() {
    reachability.close();
    writers.close();
    readers.close();
    if (file != null) {
      SpareSpace.hold(file);
    }
  }
}
