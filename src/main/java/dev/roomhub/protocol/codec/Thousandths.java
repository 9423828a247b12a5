package dev.roomhub.protocol.codec;

/** Numbers that are an exact count of thousandths, which travel as small integers. */
final class Thousandths {
  /** Leaves second differences room to stay exact in a JavaScript number. */
  static final long MAX = 1L << 45;

  static final long NONE = Long.MIN_VALUE;

  private Thousandths() {}

  /** The count, or {@link #NONE}. */
  static long of(double number) {
    long count = Math.round(number * 1000);
    return count >= -MAX && count <= MAX && count / 1000.0 == number ? count : NONE;
  }

  /** What a newly tracked path's differences start from. */
  static long orZero(double number) {
    long count = of(number);
    return count == NONE ? 0 : count;
  }
}
