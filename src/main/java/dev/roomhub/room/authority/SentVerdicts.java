package dev.roomhub.room.authority;

import dev.roomhub.protocol.binary.FrameWriter;
import dev.roomhub.protocol.binary.Verdict;

/** Which of its member's verdicts one link has been sent. */
public final class SentVerdicts {
  private final boolean takesEarly;
  private long inOrder;
  private long early;

  /** {@code takesEarly}: its page knows verdicts that overtake others. */
  public SentVerdicts(boolean takesEarly) {
    this.takesEarly = takesEarly;
  }

  boolean lacks(long number) {
    return number > inOrder;
  }

  void write(FrameWriter frame, long number, Verdict verdict, boolean overtakes) {
    if (!overtakes && lacks(number)) {
      frame.verdict(number, verdict);
      inOrder = number;
    } else if (overtakes && takesEarly && number > early) {
      frame.earlyVerdict(number, verdict);
      early = number;
    }
  }
}
