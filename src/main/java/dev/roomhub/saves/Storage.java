package dev.roomhub.saves;

import dev.roomhub.progress.ProgressStore;
import dev.roomhub.saves.database.Database;
import dev.roomhub.saves.database.DatabaseQueue;
import dev.roomhub.saves.database.DatabaseUrl;
import dev.roomhub.saves.database.StorageUsage;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** All that a node keeps in the database. Opening and closing block. */
public final class Storage implements AutoCloseable {
  private final Database database;
  private final SqlSaves saves;
  private final SqlProgress progress;

  private Storage(Database database, long maxBytes) {
    this.database = database;
    StorageUsage usage = new StorageUsage(database, maxBytes);
    saves = new SqlSaves(database, usage);
    progress = new SqlProgress(database, usage);
  }

  /** The file that holds an SQLite URL's database; null for any other URL. */
  public static @Nullable Path fileOf(String jdbcUrl) {
    return DatabaseUrl.parse(jdbcUrl).sqliteFile();
  }

  /**
   * Connects to PostgreSQL or SQLite and brings the schema up to date.
   *
   * @param maxBytes for saves, profiles and boards together
   * @throws DatabaseException with a one-line reason that holds no password
   */
  public static Storage open(String jdbcUrl, long maxBytes) {
    return new Storage(Database.open(DatabaseUrl.parse(jdbcUrl)), maxBytes);
  }

  public Saves saves() {
    return saves;
  }

  public RoomRows rooms() {
    return new RoomRows(database);
  }

  public ProgressStore progress() {
    return progress;
  }

  public PublishedKeys publishedKeys() {
    return new PublishedKeys(database);
  }

  /**
   * Deletes one person's profile in one namespace, and has a room that holds it let go of its copy.
   * It does not block. Gives false if there was none.
   *
   * @param person a digest
   */
  public CompletableFuture<Boolean> deleteProfile(String namespace, String person) {
    return progress.deleteProfile(namespace, person);
  }

  /** Finishes what was asked before, then disconnects. */
  @Override
  public void close() {
    long deadline = DatabaseQueue.closingDeadline();
    try {
      saves.close(deadline);
      progress.close(deadline);
    } finally {
      database.close();
    }
  }
}
