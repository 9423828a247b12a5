package dev.roomhub.saves.boards;

import dev.roomhub.progress.Board;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** One period of a board under one declaration. It exists for as long as it has rows. */
public record Ranking(long id, String namespace, BoardPeriod period) {
  /** What it counts for in storage, with its first range. */
  static final long BYTES = 512;

  private static final String DECLARED =
      "SELECT board, keep, reset FROM roomhub_boards WHERE namespace = ? AND board = ?";

  private static final String FIND =
      """
      SELECT * FROM roomhub_rankings
      WHERE namespace = ? AND board = ? AND keep = ? AND reset = ? AND starts_at = ?
      """;

  private static final String ALL_WITH =
      """
      SELECT roomhub_rankings.* FROM roomhub_board_rows JOIN roomhub_rankings ON id = ranking
      WHERE person = ? ORDER BY namespace, board, starts_at
      """;

  private static final String CREATE =
      """
      INSERT INTO roomhub_rankings (id, namespace, board, keep, reset, starts_at, expires_at)
      VALUES (?, ?, ?, ?, ?, ?, ?)
      """;

  /** The one that a reader means, who knows only the board's name. */
  public static Optional<Ranking> shown(
      Connection connection, String namespace, String name, long at, boolean previous)
      throws SQLException {
    Optional<Board> board = Sql.first(connection, DECLARED, Ranking::boardOf, namespace, name);
    if (board.isEmpty()) {
      return Optional.empty();
    }
    BoardPeriod period = BoardPeriod.of(board.get(), at);
    return find(connection, namespace, previous ? period.previous() : period);
  }

  static Optional<Ranking> find(Connection connection, String namespace, BoardPeriod period)
      throws SQLException {
    Board board = period.board();
    return Sql.first(
        connection,
        FIND,
        Ranking::read,
        namespace,
        board.name(),
        board.keep().name(),
        board.reset().name(),
        period.startsAt());
  }

  /** Those in which the person has a row, in the order in which their turns are to be taken. */
  public static List<Ranking> allWith(Connection connection, String person) throws SQLException {
    return Sql.list(connection, ALL_WITH, Ranking::read, person);
  }

  static Ranking create(Connection connection, String namespace, BoardPeriod period)
      throws SQLException {
    // The two databases have no way in common to number rows.
    long id = ThreadLocalRandom.current().nextLong();
    Board board = period.board();
    Sql.update(
        connection,
        CREATE,
        id,
        namespace,
        board.name(),
        board.keep().name(),
        board.reset().name(),
        period.startsAt(),
        period.expiresAt());
    return new Ranking(id, namespace, period);
  }

  static Ranking read(ResultSet row) throws SQLException {
    BoardPeriod period = new BoardPeriod(boardOf(row), row.getLong("starts_at"));
    return new Ranking(row.getLong("id"), row.getString("namespace"), period);
  }

  private static Board boardOf(ResultSet row) throws SQLException {
    return new Board(
        row.getString("board"),
        Board.Keep.valueOf(row.getString("keep")),
        Board.Reset.valueOf(row.getString("reset")));
  }

  Board.Keep keep() {
    return period.board().keep();
  }

  /** Lower for a better value. Adding zero makes -0 and 0 the same. */
  long orderOf(double value) {
    long rising = mirrorNegative(Double.doubleToLongBits(value + 0.0));
    return keep() == Board.Keep.LOWEST ? rising : ~rising;
  }

  public double valueAt(BoardPlace place) {
    long rising = keep() == Board.Keep.LOWEST ? place.order() : ~place.order();
    return Double.longBitsToDouble(mirrorNegative(rising));
  }

  /** The bits of negative doubles sort backwards. */
  private static long mirrorNegative(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }
}
