package dev.roomhub.saves.boards;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The rows of one ranking. Changing them takes the namespace's turn, and keeps the counts right.
 */
public record RankingRows(Connection connection, Ranking ranking) {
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

  public Optional<BoardRow> of(String person) throws SQLException {
    return Optional.ofNullable(of(List.of(person)).get(person));
  }

  Map<String, BoardRow> of(List<String> persons) throws SQLException {
    Map<String, BoardRow> rows = new HashMap<>();
    String select = "SELECT * FROM roomhub_board_rows";
    Sql.ofPersons(connection, select, BoardRow::read, "ranking", ranking.id(), persons)
        .forEach(row -> rows.put(row.person(), row));
    return rows;
  }

  List<BoardRow> top(int limit) throws SQLException {
    return from(BoardPlace.before(ranking.id()), limit);
  }

  public List<BoardRow> from(BoardPlace place, int limit) throws SQLException {
    return Sql.list(
        connection,
        FROM,
        BoardRow::read,
        place.bytes(),
        BoardPlace.after(ranking.id()).bytes(),
        limit);
  }

  /** The nearest first. */
  List<BoardRow> above(BoardPlace place, int limit) throws SQLException {
    return Sql.list(
        connection,
        ABOVE,
        BoardRow::read,
        BoardPlace.before(ranking.id()).bytes(),
        place.bytes(),
        limit);
  }

  /**
   * Writes rows, and gives the bytes by which storage grew.
   *
   * @param replaced the rows that the same persons had
   */
  long put(Collection<BoardRow> rows, Collection<BoardRow> replaced, int rangeRows)
      throws SQLException {
    Sql.updateEach(connection, PUT, rows.stream().map(this::columnsOf).toList());
    return recount(rows, replaced, rangeRows);
  }

  /** Gives the bytes by which storage grew, which are negative. */
  public long delete(Collection<BoardRow> rows, int rangeRows) throws SQLException {
    Sql.updateEach(
        connection, DELETE, rows.stream().map(row -> new Object[] {row.place().bytes()}).toList());
    return recount(List.of(), rows, rangeRows);
  }

  private long recount(Collection<BoardRow> come, Collection<BoardRow> gone, int rangeRows)
      throws SQLException {
    BoardRanges ranges = new BoardRanges(connection, ranking.id(), rangeRows);
    come.forEach(row -> ranges.add(row.place(), 1));
    gone.forEach(row -> ranges.add(row.place(), -1));
    ranges.store();
    long grown = bytesOf(come) - bytesOf(gone);
    if (ranges.isEmpty()) {
      Sql.update(connection, "DELETE FROM roomhub_rankings WHERE id = ?", ranking.id());
      grown -= Ranking.BYTES;
    }
    return grown;
  }

  private Object[] columnsOf(BoardRow row) {
    byte[] name = row.name().getBytes(UTF_8);
    return new Object[] {row.person(), ranking.id(), row.place().bytes(), name, row.scoredAt()};
  }

  private static long bytesOf(Collection<BoardRow> rows) {
    return rows.stream().mapToLong(BoardRow::bytes).sum();
  }
}
