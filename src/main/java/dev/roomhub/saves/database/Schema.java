package dev.roomhub.saves.database;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/**
 * Brings a database's tables up to date. Nodes that start together take turns here, because
 * Flyway's own lock covers neither SQLite nor its first look at an empty PostgreSQL.
 */
final class Schema {
  /** Flyway's two, and one to hold the lock. */
  static final int CONNECTIONS = 3;

  private static final long LOCK_ID = 0x526f6f6d687562L; // "Roomhub"
  private static final int LOCK_WAIT_MS = 60_000;

  private Schema() {}

  static void updatePostgresql(DataSource database) throws SQLException {
    try (Connection turn = database.getConnection();
        Statement lock = turn.createStatement()) {
      turn.setAutoCommit(false);
      turn.setNetworkTimeout(Runnable::run, LOCK_WAIT_MS);
      lock.execute("SELECT pg_advisory_xact_lock(" + LOCK_ID + ")");
      migrate(database);
      turn.commit();
    }
  }

  /** Synchronized, since a file lock keeps out only other processes. */
  static synchronized void updateSqlite(DataSource database, Path file) throws IOException {
    Path folder = file.getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    try (FileChannel turn = FileChannel.open(Path.of(file + ".lock"), CREATE, WRITE);
        FileLock ignored = turn.lock()) {
      migrate(database);
    }
  }

  private static void migrate(DataSource database) {
    Flyway.configure(Schema.class.getClassLoader())
        .dataSource(database)
        .locations("classpath:dev/roomhub/saves/schema")
        .failOnMissingLocations(true)
        // The database may hold another program's tables.
        .table("roomhub_schema")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load()
        .migrate();
  }
}
