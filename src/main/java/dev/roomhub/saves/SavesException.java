package dev.roomhub.saves;

import java.sql.SQLException;

/** The database could not do what was asked. The message holds no password and no game data. */
public final class SavesException extends RuntimeException {
  SavesException(String message) {
    super(message);
  }

  /** Keeps only the reason's first line: PostgreSQL quotes rows in the later ones. */
  static SavesException because(String what, Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    boolean explainsItself = root instanceof SQLException;
    String reason = explainsItself ? String.valueOf(root.getMessage()) : root.toString();
    return new SavesException(what + ": " + reason.lines().findFirst().orElse(""));
  }
}
