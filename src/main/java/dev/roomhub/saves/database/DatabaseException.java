package dev.roomhub.saves.database;

import java.sql.SQLException;

/** The database could not do what was asked. The message holds no password and no game data. */
public final class DatabaseException extends RuntimeException {
  DatabaseException(String message) {
    super(message);
  }

  /** Keeps only the reason's first line: PostgreSQL quotes rows in the later ones. */
  public static DatabaseException because(String what, Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    boolean explainsItself = root instanceof SQLException;
    String reason = explainsItself ? String.valueOf(root.getMessage()) : root.toString();
    return new DatabaseException(what + ": " + reason.lines().findFirst().orElse(""));
  }
}
