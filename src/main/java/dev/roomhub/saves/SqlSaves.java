package dev.roomhub.saves;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Each operation is one statement that SQLite and PostgreSQL both understand. */
final class SqlSaves implements Saves {
  private static final String PEEK =
      """
      SELECT version FROM roomhub_saves
      WHERE namespace = ? AND slot = ? AND owner = ? AND data IS NOT NULL
      """;

  private static final String CLAIM =
      """
      INSERT INTO roomhub_saves (namespace, slot, owner, claim) VALUES (?, ?, ?, 1)
      ON CONFLICT (namespace, slot, owner) DO UPDATE SET claim = roomhub_saves.claim + 1
      RETURNING claim, data, version
      """;

  private static final String WRITE =
      """
      UPDATE roomhub_saves SET data = ?, version = ?
      WHERE namespace = ? AND slot = ? AND owner = ? AND claim = ?
      """;

  private final Lanes lanes;

  SqlSaves(Database database) {
    lanes = new Lanes(database);
  }

  @Override
  public CompletableFuture<Optional<String>> peek(Key key) {
    return lanes.submit(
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
    return lanes.submit(
        key,
        0,
        connection -> {
          try (PreparedStatement upsert = prepare(connection, CLAIM, 1, key);
              ResultSet row = upsert.executeQuery()) {
            row.next();
            String json = row.getString("data");
            Saved saved = json == null ? null : new Saved(json, row.getString("version"));
            return new Claim(row.getLong("claim"), saved);
          }
        });
  }

  @Override
  public CompletableFuture<Outcome> write(
      Key key, long claim, @Nullable String json, String version) {
    return lanes.submit(
        key,
        json == null ? 0 : json.length(),
        connection -> {
          try (PreparedStatement update = prepare(connection, WRITE, 3, key)) {
            update.setString(1, json);
            update.setString(2, version);
            update.setLong(6, claim);
            return update.executeUpdate() == 1 ? Outcome.WRITTEN : Outcome.SUPERSEDED;
          }
        });
  }

  private static PreparedStatement prepare(Connection connection, String sql, int keyAt, Key key)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setString(keyAt, key.namespace());
    statement.setString(keyAt + 1, key.slot());
    statement.setString(keyAt + 2, key.owner());
    return statement;
  }

  @Override
  public void close() {
    lanes.close();
  }
}
