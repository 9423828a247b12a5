package dev.roomhub.gateway.signin;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import java.util.ArrayList;
import java.util.List;

/** One socket's messages, from one whose token names an unknown key until that has been sought. */
public final class KeyWait {
  private static final int MOST_MESSAGES = 64;

  private final KeyRing.Lookup lookup;
  private final List<Runnable> held = new ArrayList<>();
  private long heapBytes;

  KeyWait(KeyRing.Lookup lookup) {
    this.lookup = lookup;
  }

  public void hold(int length, Runnable handle) {
    if (held.size() == MOST_MESSAGES) {
      throw new Refusal(CloseCode.BUSY, "Over the limit: 64 messages that wait for a sign-in.");
    }
    held.add(handle);
    // As it came, and parsed.
    heapBytes += 4L * length;
  }

  public long heapBytes() {
    return heapBytes;
  }

  public boolean isOver() {
    return lookup.isOver();
  }

  /**
   * What is to be done now, in order.
   *
   * @throws Refusal as busy, so that a page which has a seat tries again
   */
  public List<Runnable> release() {
    if (lookup.hasFailed()) {
      throw new Refusal(
          CloseCode.BUSY, "The hub cannot check your sign-in right now. Try again in a moment.");
    }
    return held;
  }
}
