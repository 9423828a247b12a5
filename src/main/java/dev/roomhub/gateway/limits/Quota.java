package dev.roomhub.gateway.limits;

import dev.roomhub.gateway.limits.AddressLimits.Use;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.control.Answers;
import dev.roomhub.protocol.control.Join;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Charges one socket's join, saves and requests to its address. */
public final class Quota {
  /** A row and a sync cost about this much, however small the save. */
  private static final int LEAST_SAVE_BYTES = 4 * 1024;

  /** A room that is there says these, or a node that is stopping: none shows a code to be free. */
  private static final Set<CloseCode> BLAMELESS =
      Set.of(CloseCode.FULL, CloseCode.MISMATCH, CloseCode.KICKED, CloseCode.MOVED);

  private final AddressLimits.Address address;
  private @Nullable String askedCode;
  private @Nullable Use deposit;
  private boolean resumes;

  public Quota(AddressLimits.Address address) {
    this.address = address;
  }

  /**
   * A join is paid for in advance, so that hanging up early saves nothing. A resume is free: what
   * others behind its address do must not cost a page its seat.
   */
  public void join(Join join, long now) {
    resumes = join.resume();
    askedCode = join.code();
    Use use = join.code() == null ? Use.ROOMS : Use.GUESSES;
    if (!resumes && !address.take(use, 1, now)) {
      throw use.refusal();
    }
    deposit = resumes ? null : use;
  }

  /** A new room is paid for, and so is an unknown code that a drop-in join has moved on from. */
  public void reached(String code, boolean made) {
    if (made || (askedCode != null && !askedCode.equals(code))) {
      deposit = null;
    }
  }

  /** Coming into a room that was there costs nothing. */
  public void welcomed() {
    returnDeposit();
    resumes = false;
  }

  /** Nor does being turned away by one. */
  public void closed(CloseCode code) {
    if (BLAMELESS.contains(code)) {
      returnDeposit();
    }
  }

  private void returnDeposit() {
    if (deposit != null) {
      address.giveBack(deposit, 1);
    }
    deposit = null;
  }

  /** Why a resume failed shows whether its code is in use, so that counts as a guess. */
  public String reasonToGive(CloseCode code, String reason, long now) {
    boolean hidden = resumes && code == CloseCode.GONE && !address.take(Use.GUESSES, 1, now);
    return hidden ? "The room has ended, or no longer holds your seat." : reason;
  }

  public boolean allowsSave(int bytes, long now) {
    return address.take(Use.SAVE_BYTES, Math.max(LEAST_SAVE_BYTES, bytes), now);
  }

  /** Gives back what was allowed for a save beyond what it turned out to take. */
  public void settleSave(int allowed, int bytes) {
    address.giveBack(Use.SAVE_BYTES, Math.max(0, allowed - Math.max(LEAST_SAVE_BYTES, bytes)));
  }

  public boolean allowsRead(long now) {
    return address.take(Use.READS, 1, now);
  }

  public static String tooManySaves(long requestId) {
    return Answers.notNow(requestId, Use.SAVE_BYTES.refusal().reason());
  }
}
