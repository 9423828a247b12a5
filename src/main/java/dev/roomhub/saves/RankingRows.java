package dev.roomhub.saves;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of one ranking. Changing them takes the namespace's turn, and keeps the counts right.
 */
record RankingRows(BoardSql sql, Ranking ranking) {
  private static final int PERSONS_AT_ONCE = 500;

  private static final String OF =
      "SELECT * FROM roomhub_board_rows WHERE ranking = ? AND person IN (%s)";

  private static final String FROM =
      "SELECT * FROM roomhub_board_rows WHERE place >= ? AND place < ? ORDER BY place LIMIT ?";

  private static final String ABOVE =
      "SELECT * FROM roomhub_board_rows WHERE place >= ? AND place < ? ORDER BY place DESC LIMIT ?";

  private static final String PUT =
      """
      INSERT INTO roomhub_board_rows (person, ranking, place, name, scored_at)
      VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (person, ranking) DO UPDATE
      SET place = excluded.place, name = excluded.name, scored_at = excluded.scored_at
      """;

  private static final String DELETE = "DELETE FROM roomhub_board_rows WHERE place = ?";

  Optional<BoardRow> of(String person) throws SQLException {
    return Optional.ofNullable(of(List.of(person)).get(person));
  }

  Map<String, BoardRow> of(List<String> persons) throws SQLException {
    Map<String, BoardRow> rows = new HashMap<>();
    for (int i = 0; i < persons.size(); i += PERSONS_AT_ONCE) {
      List<Object> parameters =
          new ArrayList<>(persons.subList(i, Math.min(persons.size(), i + PERSONS_AT_ONCE)));
      String marks = String.join(", ", Collections.nCopies(parameters.size(), "?"));
      parameters.add(0, ranking.id());
      sql.list(OF.formatted(marks), BoardRow::read, parameters.toArray())
          .forEach(row -> rows.put(row.person(), row));
    }
    return rows;
  }

  List<BoardRow> top(int limit) throws SQLException {
    return from(Place.before(ranking.id()), limit);
  }

  List<BoardRow> from(Place place, int limit) throws SQLException {
    return sql.list(FROM, BoardRow::read, place.bytes(), Place.after(ranking.id()).bytes(), limit);
  }

  /** The nearest first. */
  List<BoardRow> above(Place place, int limit) throws SQLException {
    return sql.list(
        ABOVE, BoardRow::read, Place.before(ranking.id()).bytes(), place.bytes(), limit);
  }

  /**
   * Writes rows, and gives the bytes by which storage grew.
   *
   * @param replaced the rows that the same persons had
   */
  long put(Collection<BoardRow> rows, Collection<BoardRow> replaced, int rangeRows)
      throws SQLException {
    sql.updateEach(
        PUT,
        rows,
        row ->
            List.of(
                row.person(),
                ranking.id(),
                row.place().bytes(),
                row.name().getBytes(UTF_8),
                row.scoredAt()));
    return recount(rows, replaced, rangeRows);
  }

  /** Gives the bytes by which storage grew, which are negative. */
  long delete(Collection<BoardRow> rows, int rangeRows) throws SQLException {
    sql.updateEach(DELETE, rows, row -> List.of(row.place().bytes()));
    return recount(List.of(), rows, rangeRows);
  }

  private long recount(Collection<BoardRow> come, Collection<BoardRow> gone, int rangeRows)
      throws SQLException {
    BoardRanges ranges = new BoardRanges(sql, ranking.id(), rangeRows);
    come.forEach(row -> ranges.add(row.place(), 1));
    gone.forEach(row -> ranges.add(row.place(), -1));
    ranges.store();
    long grown = bytesOf(come) - bytesOf(gone);
    if (ranges.isEmpty()) {
      sql.update("DELETE FROM roomhub_rankings WHERE id = ?", ranking.id());
      grown -= Ranking.BYTES;
    }
    return grown;
  }

  private static long bytesOf(Collection<BoardRow> rows) {
    return rows.stream().mapToLong(BoardRow::bytes).sum();
  }
}
