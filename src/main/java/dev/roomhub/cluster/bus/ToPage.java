package dev.roomhub.cluster.bus;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import java.util.List;

/** What a room has for its sockets. A receiver skips the links that are not its own. */
@SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
public sealed interface ToPage {
  long[] links();

  record Text(long[] links, String message) implements ToPage {}

  record Binary(long[] links, byte[] message) implements ToPage {}

  /** Tells a gateway which room a socket reached, and whether its join made that room. */
  record Joined(long[] links, String code, boolean made) implements ToPage {}

  record Close(long[] links, CloseCode code, String reason) implements ToPage {
    public static Close refused(long link, Refusal refusal) {
      return new Close(new long[] {link}, refusal.code(), refusal.reason());
    }

    /** Makes pages resume, which is the one way in which they get back in step. */
    public static Close moved(long... links) {
      return new Close(links, CloseCode.MOVED, "The room has moved.");
    }
  }

  /** All that one step of a room or of the relay has for one event loop, in order. */
  record Delivery(List<ToPage> items) {}
}
