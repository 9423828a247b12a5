package dev.roomhub.saves;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.saves.database.Database;
import dev.roomhub.saves.database.DatabaseQueue;
import dev.roomhub.saves.database.StorageFull;
import dev.roomhub.saves.database.StorageUsage;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Each operation is one transaction, in SQL that SQLite and PostgreSQL both understand. */
final class SqlSaves implements Saves {
  private static final String PEEK =
      """
      SELECT version FROM roomhub_saves
      WHERE namespace = ? AND slot = ? AND owner = ? AND data IS NOT NULL
      """;

  private static final String CLAIM =
      """
      INSERT INTO roomhub_saves (namespace, slot, owner, claim) VALUES (?, ?, ?, 1)
      ON CONFLICT (namespace, slot, owner) DO UPDATE SET claim = roomhub_saves.claim + 1, epoch = 0
      RETURNING claim, data, version
      """;

  /** An update, so that it locks the row in either database. */
  private static final String LOCK =
      """
      UPDATE roomhub_saves SET bytes = bytes
      WHERE namespace = ? AND slot = ? AND owner = ? AND claim = ? AND epoch <= ?
      RETURNING bytes
      """;

  private static final String WRITE =
      """
      UPDATE roomhub_saves SET data = ?, version = ?, bytes = ?, epoch = ?
      WHERE namespace = ? AND slot = ? AND owner = ?
      """;

  private final StorageUsage usage;
  private final DatabaseQueue queue;

  SqlSaves(Database database, StorageUsage usage) {
    this.usage = usage;
    queue = new DatabaseQueue("saves", database.writers(), 4);
  }

  @Override
  public CompletableFuture<Optional<String>> peek(Key key) {
    return queue.submit(
        key,
        0,
        connection -> {
          try (PreparedStatement select = prepare(connection, PEEK, 1, key);
              ResultSet row = select.executeQuery()) {
            return row.next() ? Optional.of(row.getString("version")) : Optional.empty();
          }
        });
  }

  @Override
  public CompletableFuture<Claim> claim(Key key) {
    return queue.submit(
        key,
        0,
        connection -> {
          Claim claim;
          try (PreparedStatement upsert = prepare(connection, CLAIM, 1, key);
              ResultSet row = upsert.executeQuery()) {
            row.next();
            String json = row.getString("data");
            Saved saved = json == null ? null : new Saved(json, row.getString("version"));
            claim = new Claim(row.getLong("claim"), saved);
          }
          grow(connection, claim.number() == 1 ? StorageUsage.ROW_BYTES : 0);
          return claim;
        });
  }

  @Override
  public CompletableFuture<Outcome> write(
      Key key, long claim, long epoch, @Nullable String json, String version) {
    return queue.submit(
        key,
        json == null ? 0 : json.length(),
        connection -> {
          long bytes = json == null ? 0 : json.getBytes(UTF_8).length;
          long before;
          try (PreparedStatement lock = prepare(connection, LOCK, 1, key)) {
            lock.setLong(4, claim);
            lock.setLong(5, epoch);
            try (ResultSet row = lock.executeQuery()) {
              if (!row.next()) {
                return Outcome.SUPERSEDED;
              }
              before = row.getLong("bytes");
            }
          }
          grow(connection, bytes - before);
          try (PreparedStatement update = prepare(connection, WRITE, 5, key)) {
            update.setString(1, json);
            update.setString(2, version);
            update.setLong(3, bytes);
            update.setLong(4, epoch);
            update.executeUpdate();
            return Outcome.WRITTEN;
          }
        });
  }

  /** Keeps the total in step. Saves that do not grow go on working when it is reached. */
  private void grow(Connection connection, long bytes) throws SQLException {
    if (!usage.addIfItFits(connection, bytes)) {
      throw new StorageFull();
    }
  }

  private static PreparedStatement prepare(Connection connection, String sql, int keyAt, Key key)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setString(keyAt, key.namespace());
    statement.setString(keyAt + 1, key.slot());
    statement.setString(keyAt + 2, key.person());
    return statement;
  }

  void close(long deadline) {
    queue.close(deadline);
  }
}
