package dev.roomhub;

/** The hub cannot start. The message is one line that tells the operator what to change. */
public final class StartupException extends RuntimeException {
  public StartupException(String message) {
    super(message);
  }

  public StartupException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Explains a port that could not be opened, naming the option that sets it. */
  static StartupException cannotListen(String option, String address, int port, Throwable failure) {
    Throwable root = failure;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String reason = String.valueOf(root.getMessage());
    String advice =
        reason.contains("in use")
            ? "it is already in use; stop what is using it, or choose another with " + option
            : reason;
    return new StartupException(
        "Cannot listen on port " + port + " of " + address + ": " + advice, failure);
  }
}
