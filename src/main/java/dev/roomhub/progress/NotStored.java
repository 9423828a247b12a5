package dev.roomhub.progress;

/** The database was reached, and would not take a write. */
public final class NotStored extends RuntimeException {
  /** The names are stored. */
  public enum Reason {
    FULL("The hub is busy: its space for saves is full."),
    TOO_LARGE("A profile takes at most 64 KB as JSON."),
    CONFLICT("The profile has changed elsewhere meanwhile.");

    private final String text;

    Reason(String text) {
      this.text = text;
    }

    /** For a player to read. */
    public String text() {
      return text;
    }
  }

  private final Reason reason;

  public NotStored(Reason reason) {
    super(reason.text(), null, false, false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
