package dev.roomhub.room.membership;

import dev.roomhub.room.persistence.OutputGate;
import java.util.ArrayList;
import java.util.List;

/** A member's present socket, and how far its page is in step with the room. */
public final class Link {
  private enum Sync {
    /** Has joined and waits for its welcome. */
    ARRIVING,
    /** Has missed frames, or a new match has begun, so it needs a full copy. */
    BEHIND,
    CURRENT
  }

  private record Deferred(String answer, long stamp) {}

  /** More than a page may ask for while a frozen node holds a checkpoint up. */
  private static final int DEFERRED_ANSWERS = 512;

  private final long number;
  private final Sockets sockets;
  private final long welcomeStamp;
  private final List<Deferred> deferred = new ArrayList<>();
  private Sync sync = Sync.ARRIVING;
  private boolean stalled;
  private long knownEpoch;
  private int knownMatch;

  Link(long number, Sockets sockets, long welcomeStamp) {
    this.number = number;
    this.sockets = sockets;
    this.welcomeStamp = welcomeStamp;
  }

  public long number() {
    return number;
  }

  /** It is not welcomed until this passes the gate. */
  public long welcomeStamp() {
    return welcomeStamp;
  }

  public boolean isArriving() {
    return sync == Sync.ARRIVING;
  }

  public boolean isBehind() {
    return sync == Sync.BEHIND;
  }

  public boolean isCurrent() {
    return sync == Sync.CURRENT;
  }

  /** It has been sent a full copy. */
  public void catchUp() {
    sync = Sync.CURRENT;
  }

  public void fallBehind() {
    if (isCurrent()) {
      sync = Sync.BEHIND;
    }
  }

  /** Its socket's queue is too long for any frame. */
  public boolean isStalled() {
    return stalled;
  }

  public void setStalled(boolean on) {
    stalled = on;
    if (on) {
      fallBehind();
    }
  }

  /** A room message has told it of this match, and of this epoch of the authority. */
  public void heardOf(int match, long epoch) {
    knownMatch = match;
    knownEpoch = epoch;
  }

  public boolean knowsMatch(int match) {
    return knownMatch == match;
  }

  public boolean knowsEpoch(long epoch) {
    return knownEpoch == epoch;
  }

  /** Past the bound the answer is lost. */
  void defer(String answer, long stamp) {
    if (deferred.size() < DEFERRED_ANSWERS) {
      deferred.add(new Deferred(answer, stamp));
    }
  }

  /** Returns whether any answer is still waiting. */
  public boolean sendDeferred(OutputGate gate) {
    deferred.stream()
        .filter(each -> gate.passes(each.stamp()))
        .forEach(each -> send(each.answer()));
    deferred.removeIf(each -> gate.passes(each.stamp()));
    return !deferred.isEmpty();
  }

  public void send(String message) {
    sockets.send(new long[] {number}, message);
  }

  public void send(byte[] message) {
    sockets.send(new long[] {number}, message);
  }
}
