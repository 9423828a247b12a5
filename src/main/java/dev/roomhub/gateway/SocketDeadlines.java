package dev.roomhub.gateway;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import org.jspecify.annotations.Nullable;

/** When one socket is due a ping or a keep-alive, and when it is given up. Times are in ms. */
final class SocketDeadlines {
  /** With a check every {@link RoutingVerticle#CHECK_MS}, a page hears something each second. */
  private static final long KEEPALIVE_MS = 700;

  /** Longer than the gap between an awake page's own pings. */
  private static final long PING_AFTER_MS = 5500;

  private static final long SILENT_MS = 10_000;

  /** Longer than the gap between a lobby's requests for the list. */
  private static final long UNUSED_MS = 10_000;

  private static final long JOIN_TIMEOUT_MS = 20_000;

  private long heardAt;
  private long spokeAt;
  private long askedAt;
  private boolean pinged;

  SocketDeadlines(long now) {
    heardAt = now;
    spokeAt = now;
    askedAt = now;
  }

  void heard(long now) {
    heardAt = now;
    pinged = false;
  }

  long heardAt() {
    return heardAt;
  }

  /** What was heard last is a join, or a request of a page that has not joined. */
  void asked() {
    askedAt = heardAt;
  }

  void spoke(long now) {
    spokeAt = now;
  }

  /** Allows for a time in which the hub itself was not listening. */
  void extend(long ms) {
    heardAt += ms;
    askedAt += ms;
  }

  /** Why the socket is to be closed now, if it is. */
  @Nullable Refusal missed(PageSocket.State state, long now) {
    if (now - heardAt > SILENT_MS) {
      return new Refusal(CloseCode.SILENT, "Nothing came from this page for 10 seconds.");
    }
    if (state == PageSocket.State.BROWSING && now - askedAt > UNUSED_MS) {
      return new Refusal(
          CloseCode.SILENT, "This connection neither joined a room nor asked for anything.");
    }
    if (state == PageSocket.State.JOINING && now - askedAt > JOIN_TIMEOUT_MS) {
      return new Refusal(CloseCode.BUSY, "The room did not answer. Try again in a moment.");
    }
    return null;
  }

  /** A browser answers a ping even for a hidden tab whose timers hardly run. */
  void pingIfDue(long now, Runnable ping) {
    if (now - heardAt > PING_AFTER_MS && !pinged) {
      pinged = true;
      long spokeBefore = spokeAt;
      ping.run();
      spokeAt = spokeBefore; // Scripts do not see pings.
    }
  }

  boolean owesKeepAlive(long now) {
    return now - spokeAt >= KEEPALIVE_MS;
  }
}
