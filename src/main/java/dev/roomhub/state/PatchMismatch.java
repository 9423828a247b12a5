package dev.roomhub.state;

/** A change was made for another value than the one that it met. */
public final class PatchMismatch extends RuntimeException {
  private static final long serialVersionUID = 1L;

  PatchMismatch(String what) {
    super(what, null, false, false);
  }
}
