package dev.roomhub.protocol;

/** Ends one socket. The reason goes to its page and never quotes what the page sent. */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final CloseCode code;
  private final String reason;

  public Refusal(CloseCode code, String reason) {
    // Clients can cause these at will, so they carry no stack trace.
    super(reason, null, false, false);
    this.code = code;
    this.reason = reason;
  }

  public static Refusal malformed(String what) {
    return new Refusal(CloseCode.MALFORMED, "Malformed message: " + what + ".");
  }

  public static Refusal overLimit(String limit) {
    return new Refusal(CloseCode.LIMIT, "Over the limit: " + limit + ".");
  }

  public static Refusal noReferee() {
    return new Refusal(
        CloseCode.BUSY,
        "The hub cannot run this game now: its referee is missing or does not load.");
  }

  public CloseCode code() {
    return code;
  }

  public String reason() {
    return reason;
  }
}
