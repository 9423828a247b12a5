package dev.roomhub.gateway.socket;

import java.util.ArrayDeque;

/**
 * What one socket has been sent but has not taken yet, and the rate of frames that follows from it.
 * Messages are written in the order in which they were queued. Times are in milliseconds.
 */
public final class ReaderQueue {
  static final int STALL_BYTES = 64 * 1024;
  static final int DROP_BYTES = 256 * 1024;

  private static final int SLOWEST = 4;
  private static final long STEP_DOWN_MS = 1000;

  /** Two large messages in a row pass the limit for a moment even on a fast link. */
  private static final long DROP_GRACE_MS = 1000;

  private static final int DROP_AT_ONCE_BYTES = 4 * 1024 * 1024;
  private static final long NOT_NOW = Long.MAX_VALUE;

  private record Message(int bytes, boolean isText) {}

  private final int rateBytes;
  private final long rateUpMs;
  private final ArrayDeque<Message> messages = new ArrayDeque<>(4);
  private long total;
  private int largestBinary;
  private int largestText;

  private int div = 1;
  private boolean stalled;
  private long slowedAt;
  private long calmSince = NOT_NOW;
  private long overflowingSince = NOT_NOW;

  public ReaderQueue(int rateBytes, long rateUpMs) {
    this.rateBytes = rateBytes;
    this.rateUpMs = rateUpMs;
  }

  void queued(int bytes, boolean isText) {
    Message message = new Message(bytes, isText);
    messages.add(message);
    total += bytes;
    noteIfLargest(message);
  }

  void written() {
    int bytes = messages.remove().bytes();
    total -= bytes;
    if (bytes == largestBinary || bytes == largestText) {
      largestBinary = 0;
      largestText = 0;
      messages.forEach(this::noteIfLargest);
    }
  }

  private void noteIfLargest(Message message) {
    if (message.bytes() > Framing.PART_BYTES && message.isText()) {
      largestText = Math.max(largestText, message.bytes());
    } else if (message.bytes() > Framing.PART_BYTES) {
      largestBinary = Math.max(largestBinary, message.bytes());
    }
  }

  public long bytes() {
    return total;
  }

  public boolean isEmpty() {
    return total == 0;
  }

  /** The reader gets every {@code div}-th frame. */
  public int div() {
    return div;
  }

  /** The reader gets no frames until its queue has drained. */
  public boolean stalled() {
    return stalled;
  }

  /** As of the last reading: the reader is too far behind to keep. */
  public boolean tooFarBehind(long now) {
    return backlog() > DROP_AT_ONCE_BYTES
        || (overflowingSince != NOT_NOW && now - overflowingSince >= DROP_GRACE_MS);
  }

  /** Takes a reading, and returns whether {@link #div} or {@link #stalled} changed. */
  public boolean read(long now) {
    int divBefore = div;
    boolean stalledBefore = stalled;
    long backlog = backlog();
    int nearEmpty = Math.min(rateBytes, STALL_BYTES) / 8;

    overflowingSince = backlog > DROP_BYTES ? Math.min(overflowingSince, now) : NOT_NOW;
    stalled = stalled ? total > nearEmpty : backlog > STALL_BYTES;
    calmSince = backlog <= nearEmpty && !stalled ? Math.min(calmSince, now) : NOT_NOW;

    if (backlog > rateBytes && div < SLOWEST && (div == 1 || now - slowedAt >= STEP_DOWN_MS)) {
      div *= 2;
      slowedAt = now;
    } else if (div > 1 && calmSince != NOT_NOW && now - calmSince >= rateUpMs) {
      div /= 2;
      calmSince = now;
    }
    return div != divBefore || stalled != stalledBefore;
  }

  /**
   * One large message on its way says nothing about the reader, so it does not count. Nor does one
   * of text, or a copy and its room message would stall the reader, which calls for another copy.
   */
  private long backlog() {
    return total - largestBinary - largestText;
  }
}
