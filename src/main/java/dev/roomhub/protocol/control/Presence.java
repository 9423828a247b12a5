package dev.roomhub.protocol.control;

/** What a page says of its tab. */
public enum Presence {
  VISIBLE,
  HIDDEN,
  CLOSING;

  static Presence parse(String state) {
    return switch (state) {
      case "", "visible" -> VISIBLE;
      case "hidden" -> HIDDEN;
      case "closing" -> CLOSING;
      default -> throw JsonFields.wrong("presence", "visible, hidden or closing");
    };
  }
}
