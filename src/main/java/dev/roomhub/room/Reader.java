package dev.roomhub.room;

import dev.roomhub.state.ObjectValue;
import java.util.ArrayList;
import java.util.List;

/** A member's present socket, and what has been sent to it. */
final class Reader {
  enum Standing {
    /** Has joined and waits for its welcome. */
    ARRIVING,
    /** Has missed frames, or a new match has begun, so it needs a full copy. */
    BEHIND,
    CURRENT
  }

  private static final int DEFERRED_ANSWERS = 64;

  final long link;
  final Sight sight;

  /** Answers that must follow the next room message. */
  final List<String> deferred = new ArrayList<>();

  Standing standing = Standing.ARRIVING;

  /** It gets every {@code div}-th frame. */
  int div = 1;

  /** The rate that the page asks for, and the one that its socket's queue calls for. */
  int pageDiv;

  int queueDiv = 1;

  /** Its socket's queue is too long for any frame. */
  boolean stalled;

  /** The host epoch and the match that it knows of. */
  long knownEpoch;

  int knownMatch;

  long lastVerdict;
  ObjectValue secrets = ObjectValue.EMPTY;
  ObjectValue notes = ObjectValue.EMPTY;

  Reader(long link, int pageDiv, Sight sight) {
    this.sight = sight;
    this.link = link;
    this.pageDiv = pageDiv;
  }

  int wantedDiv() {
    return Math.max(pageDiv, queueDiv);
  }

  boolean isCurrent() {
    return standing == Standing.CURRENT;
  }

  void fallBehind() {
    if (isCurrent()) {
      standing = Standing.BEHIND;
    }
  }

  /** Only a page that asks the same again and again meets the bound; it loses the later answers. */
  void defer(String answer) {
    if (deferred.size() < DEFERRED_ANSWERS) {
      deferred.add(answer);
    }
  }

  void send(RoomOutput output, String message) {
    output.send(new long[] {link}, message);
  }

  void send(RoomOutput output, byte[] message) {
    output.send(new long[] {link}, message);
  }
}
