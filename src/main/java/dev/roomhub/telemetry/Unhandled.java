package dev.roomhub.telemetry;

/** Logs what escapes a handler on an event loop, which Vert.x would do every single time. */
public final class Unhandled {
  private static final RareLog LOG = new RareLog(Unhandled.class);

  private Unhandled() {}

  public static void log(Throwable failure) {
    // Vert.x 5.2 throws this for each bus write that fails, after it has told the sender.
    if (!"Promise already completed".equals(failure.getMessage())) {
      LOG.warn("An error was not handled", failure);
    }
  }
}
