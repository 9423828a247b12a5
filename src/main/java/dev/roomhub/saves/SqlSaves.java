package dev.roomhub.saves;

import static java.nio.charset.StandardCharsets.UTF_8;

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

  private static final String GROW = "UPDATE roomhub_usage SET bytes = bytes + ? RETURNING bytes";

  private static final String WRITE =
      """
      UPDATE roomhub_saves SET data = ?, version = ?, bytes = ?, epoch = ?
      WHERE namespace = ? AND slot = ? AND owner = ?
      """;

  /** What a row and its index entry count for besides the data. */
  private static final long ROW_BYTES = 512;

  private final Database database;
  private final long maxBytes;
  private final DatabaseQueue queue;

  SqlSaves(Database database, long maxBytes) {
    this.database = database;
    this.maxBytes = maxBytes;
    queue = new DatabaseQueue(database);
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
          grow(connection, claim.number() == 1 ? ROW_BYTES : 0);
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
    if (bytes == 0) {
      return;
    }
    try (PreparedStatement update = connection.prepareStatement(GROW)) {
      update.setLong(1, bytes);
      try (ResultSet total = update.executeQuery()) {
        total.next();
        if (bytes > 0 && (total.getLong("bytes") > maxBytes || database.diskIsNearlyFull())) {
          throw new Full();
        }
      }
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

  @Override
  public void close() {
    queue.close();
  }
}
