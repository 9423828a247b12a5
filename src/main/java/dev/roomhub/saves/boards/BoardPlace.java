package dev.roomhub.saves.boards;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * Where a row stands: a lower place ranks higher. It is stored as one column, because PostgreSQL
 * does not end an index scan at a bound of several columns while the first of them stays equal.
 *
 * @param order the value, as {@link Ranking#orderOf} gives it
 * @param reachedAt when the row came to that value
 * @param number of the score that brought it there
 */
public record BoardPlace(long ranking, long order, long reachedAt, long number)
    implements Comparable<BoardPlace> {
  public static BoardPlace before(long ranking) {
    return new BoardPlace(ranking, Long.MIN_VALUE, 0, 0);
  }

  static BoardPlace after(long ranking) {
    return new BoardPlace(ranking, Long.MAX_VALUE, 0, 0);
  }

  static BoardPlace of(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    return new BoardPlace(
        flip(in.getLong()), flip(in.getLong()), flip(in.getLong()), flip(in.getLong()));
  }

  byte[] bytes() {
    ByteBuffer out = ByteBuffer.allocate(4 * Long.BYTES);
    for (long field : fields()) {
      out.putLong(flip(field));
    }
    return out.array();
  }

  @Override
  public int compareTo(BoardPlace other) {
    return Arrays.compare(fields(), other.fields());
  }

  private long[] fields() {
    return new long[] {ranking, order, reachedAt, number};
  }

  /** Databases compare bytes without a sign. */
  private static long flip(long field) {
    return field ^ Long.MIN_VALUE;
  }
}
