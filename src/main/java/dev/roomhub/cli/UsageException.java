package dev.roomhub.cli;

/** A command or an option cannot be used. The message is one line that says what to change. */
public final class UsageException extends RuntimeException {
  UsageException(String message) {
    super(message);
  }

  UsageException(String message, Throwable cause) {
    super(message, cause);
  }
}
