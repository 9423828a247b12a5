package dev.roomhub.saves;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.saves.database.Database;
import dev.roomhub.saves.database.DatabaseException;
import dev.roomhub.saves.database.Sql;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The public keys that each sign-in provider last gave. Calls block, and throw DatabaseException.
 */
public final class PublishedKeys {
  private static final String READ = "SELECT answer FROM roomhub_published_keys WHERE source = ?";
  private static final String WRITE =
      """
      INSERT INTO roomhub_published_keys (source, answer) VALUES (?, ?)
      ON CONFLICT (source) DO UPDATE SET answer = excluded.answer
      """;

  private final Database database;

  PublishedKeys(Database database) {
    this.database = database;
  }

  public byte @Nullable [] read(String url) {
    try {
      return database
          .read(connection -> Sql.first(connection, READ, row -> row.getBytes(1), digest(url)))
          .orElse(null);
    } catch (SQLException e) {
      throw DatabaseException.because("Cannot read the database", e);
    }
  }

  public void write(String url, byte[] answer) {
    try {
      database.transaction(connection -> Sql.update(connection, WRITE, digest(url), answer));
    } catch (SQLException e) {
      throw DatabaseException.because("Cannot write to the database", e);
    }
  }

  private static byte[] digest(String url) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(url.getBytes(UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
