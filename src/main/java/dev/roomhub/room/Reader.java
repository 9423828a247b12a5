package dev.roomhub.room;

import dev.roomhub.state.ObjectValue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A member's present socket, and what has been sent to it. */
final class Reader {
  enum Standing {
    /** Has joined and waits for its welcome. */
    ARRIVING,
    /** Has missed frames, or a new match has begun, so it needs a full copy. */
    BEHIND,
    CURRENT
  }

  /** A match, and an epoch of hosting it. */
  record Term(long match, long epoch) {}

  private record Deferred(String answer, long version) {}

  /** More than a page may ask for while a frozen node holds a checkpoint up. */
  private static final int DEFERRED_ANSWERS = 512;

  final long link;
  final Sight sight;

  /** The version of the room that has to be kept before it is welcomed. */
  final long seatVersion;

  private final List<Deferred> deferred = new ArrayList<>();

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

  /** When its page made the saves that it sends; null until it says. */
  @Nullable Term saveTerm;

  long lastVerdict;
  ObjectValue secrets = ObjectValue.EMPTY;
  ObjectValue notes = ObjectValue.EMPTY;

  Reader(long link, int pageDiv, Sight sight, long seatVersion) {
    this.seatVersion = seatVersion;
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

  /** The answer follows a room message, once that version is kept. Past the bound it is lost. */
  void defer(String answer, long version) {
    if (deferred.size() < DEFERRED_ANSWERS) {
      deferred.add(new Deferred(answer, version));
    }
  }

  /** Returns whether any answer is still waiting. */
  boolean sendDeferred(RoomOutput output, long keptVersion) {
    deferred.stream()
        .filter(each -> each.version() <= keptVersion)
        .forEach(each -> send(output, each.answer()));
    deferred.removeIf(each -> each.version() <= keptVersion);
    return !deferred.isEmpty();
  }

  void send(RoomOutput output, String message) {
    output.send(new long[] {link}, message);
  }

  void send(RoomOutput output, byte[] message) {
    output.send(new long[] {link}, message);
  }
}
