package dev.roomhub.admin;

import dev.roomhub.protocol.CloseCode;
import java.util.Locale;

/** The hub's reasons for closing a socket, as operators read them. */
final class CloseCauses {
  private CloseCauses() {}

  /** Whether the page was denied something, as opposed to its visit ending or moving. */
  static boolean isRefusal(CloseCode cause) {
    return switch (cause) {
      case MALFORMED, LIMIT, GONE, FULL, BAD_CODE, MISMATCH, DENIED, BUSY -> true;
      case LEFT, REPLACED, KICKED, IDLE, MOVED, SLOW, SILENT -> false;
    };
  }

  /** As the protocol spells it. */
  static String label(CloseCode cause) {
    return cause.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
