package dev.roomhub.gateway;

import dev.roomhub.gateway.Addresses.Use;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Join;
import dev.roomhub.protocol.Json;
import org.jspecify.annotations.Nullable;

/** Charges one socket's join and saves to its address. */
final class Quota {
  /** A row and a sync cost about this much, however small the save. */
  private static final int LEAST_SAVE_BYTES = 4 * 1024;

  private final Addresses.Address address;
  private @Nullable Use deposit;
  private boolean resumes;

  Quota(Addresses.Address address) {
    this.address = address;
  }

  /**
   * A join is paid for in advance, so that hanging up early saves nothing. A resume is free: what
   * others behind its address do must not cost a page its seat.
   */
  void join(Join join, long now) {
    resumes = join.resume();
    Use use = join.code() == null ? Use.ROOMS : Use.GUESSES;
    if (!resumes && !address.take(use, 1, now)) {
      throw use.refusal();
    }
    deposit = resumes ? null : use;
  }

  void madeRoom() {
    deposit = null;
  }

  /** Coming into a room that was there costs nothing. */
  void welcomed() {
    if (deposit != null) {
      address.giveBack(deposit);
    }
    deposit = null;
    resumes = false;
  }

  /** Why a resume failed shows whether its code is in use, so that counts as a guess. */
  String reasonToGive(CloseCode code, String reason, long now) {
    boolean hidden = resumes && code == CloseCode.GONE && !address.take(Use.GUESSES, 1, now);
    return hidden ? "The room has ended, or no longer holds your seat." : reason;
  }

  boolean allowsSave(int bytes, long now) {
    return address.take(Use.SAVE_BYTES, Math.max(LEAST_SAVE_BYTES, bytes), now);
  }

  static String tooManySaves(long requestId) {
    return Json.message("answer")
        .put("id", requestId)
        .put("ok", false)
        .put("reason", Use.SAVE_BYTES.refusal().reason())
        .toString();
  }
}
