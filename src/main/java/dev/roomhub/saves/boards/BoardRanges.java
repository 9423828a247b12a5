package dev.roomhub.saves.boards;

import static java.util.Objects.requireNonNull;

import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongPredicate;

/**
 * The counts that make a rank quick to find. A ranking is cut into ranges of places, so a rank is
 * the sizes of the ranges above, plus a count within one. Ranges are split and merged to keep
 * between a quarter of the limit and the limit, whatever the values are.
 */
public final class BoardRanges {
  public static final int MAX_ROWS = 2_048;

  private static final String ALL =
      "SELECT place, size FROM roomhub_board_ranges WHERE place >= ? AND place < ?";

  private static final String START =
      "SELECT place FROM roomhub_board_ranges WHERE place <= ? ORDER BY place DESC LIMIT 1";

  private static final String SUM =
      "SELECT COALESCE(SUM(size), 0) FROM roomhub_board_ranges WHERE place >= ? AND place < ?";

  private static final String COUNT =
      "SELECT COUNT(*) FROM roomhub_board_rows WHERE place >= ? AND place < ?";

  private static final String SKIP =
      "SELECT place FROM roomhub_board_rows WHERE place >= ? ORDER BY place LIMIT 1 OFFSET ?";

  private static final String PUT =
      """
      INSERT INTO roomhub_board_ranges (place, size) VALUES (?, ?)
      ON CONFLICT (place) DO UPDATE SET size = excluded.size
      """;

  private static final String DROP = "DELETE FROM roomhub_board_ranges WHERE place = ?";

  private final Connection connection;
  private final int maxRows;
  private final NavigableMap<BoardPlace, Long> stored = new TreeMap<>();
  private final NavigableMap<BoardPlace, Long> sizes;

  /** Reads a ranking's ranges in order to change them, which takes the namespace's turn. */
  BoardRanges(Connection connection, long ranking, int maxRows) throws SQLException {
    this.connection = connection;
    this.maxRows = maxRows;
    Sql.list(
            connection,
            ALL,
            row -> Map.entry(BoardPlace.of(row.getBytes("place")), row.getLong("size")),
            BoardPlace.before(ranking).bytes(),
            BoardPlace.after(ranking).bytes())
        .forEach(range -> stored.put(range.getKey(), range.getValue()));
    sizes = new TreeMap<>(stored);
    sizes.putIfAbsent(BoardPlace.before(ranking), 0L);
  }

  public static long rankOf(Connection connection, BoardPlace place) throws SQLException {
    byte[] start = Sql.list(connection, START, row -> row.getBytes("place"), place.bytes()).get(0);
    return Sql.number(connection, SUM, BoardPlace.before(place.ranking()).bytes(), start)
        + Sql.number(connection, COUNT, start, place.bytes())
        + 1;
  }

  void add(BoardPlace place, long rows) {
    sizes.merge(requireNonNull(sizes.floorKey(place)), rows, Long::sum);
  }

  boolean isEmpty() {
    return sizes.values().stream().allMatch(size -> size == 0);
  }

  /** To be called once, after the rows themselves have been written. */
  void store() throws SQLException {
    if (isEmpty()) {
      sizes.clear();
    } else {
      mergeSmall();
      splitLarge();
    }
    Sql.updateEach(
        connection,
        DROP,
        stored.keySet().stream()
            .filter(start -> !sizes.containsKey(start))
            .map(start -> new Object[] {start.bytes()})
            .toList());
    Sql.updateEach(
        connection,
        PUT,
        sizes.entrySet().stream()
            .filter(range -> !range.getValue().equals(stored.get(range.getKey())))
            .map(range -> new Object[] {range.getKey().bytes(), range.getValue()})
            .toList());
  }

  /** The first range stays, so that every place is in one. */
  private void mergeSmall() {
    for (BoardPlace start : startsWhere(size -> size < maxRows / 4)) {
      if (!start.equals(sizes.firstKey())) {
        add(start, requireNonNull(sizes.remove(start)));
      }
    }
  }

  private void splitLarge() throws SQLException {
    long half = maxRows / 2;
    for (BoardPlace large : startsWhere(size -> size > maxRows)) {
      BoardPlace start = large;
      long rest = requireNonNull(sizes.get(large));
      for (; rest > maxRows; rest -= half) {
        sizes.put(start, half);
        start =
            Sql.list(
                    connection,
                    SKIP,
                    row -> BoardPlace.of(row.getBytes("place")),
                    start.bytes(),
                    half)
                .get(0);
      }
      sizes.put(start, rest);
    }
  }

  private List<BoardPlace> startsWhere(LongPredicate size) {
    return sizes.entrySet().stream()
        .filter(range -> size.test(range.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }
}
