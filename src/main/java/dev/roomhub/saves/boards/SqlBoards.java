package dev.roomhub.saves.boards;

import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import dev.roomhub.progress.Score;
import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/**
 * Leader boards, inside the caller's transaction.
 *
 * <p>Writers to a namespace's boards take turns, by one lock that lasts until the commit. To stay
 * free of deadlocks, a transaction locks profiles and saves before that, and the usage total after.
 */
public final class SqlBoards {
  private static final String ANY_ROW =
      """
      SELECT 1 FROM roomhub_board_rows JOIN roomhub_rankings ON id = ranking
      WHERE person = ? AND namespace = ? LIMIT 1
      """;

  private static final String MOVE =
      """
      UPDATE roomhub_board_rows SET person = ?
      WHERE person = ?
      AND ranking IN (SELECT id FROM roomhub_rankings WHERE namespace = ?)
      AND ranking NOT IN (SELECT ranking FROM roomhub_board_rows WHERE person = ?)
      """;

  private SqlBoards() {}

  /** Gives the bytes by which storage grew, or shrank. Only finite values count. */
  public static long record(Connection connection, String namespace, List<Score> scores)
      throws SQLException {
    List<Score> finite = scores.stream().filter(score -> Double.isFinite(score.value())).toList();
    return finite.isEmpty()
        ? 0
        : new BoardWriter(connection, namespace, BoardRanges.MAX_ROWS).record(finite);
  }

  /** Has to come first in its transaction. It takes no lock. */
  public static BoardView view(Connection connection, Dialect dialect, BoardQuery query)
      throws SQLException {
    dialect.beginSnapshot(connection);
    return new BoardReader(connection, query).view();
  }

  public static boolean hasRows(Connection connection, String namespace, String person)
      throws SQLException {
    return Sql.first(connection, ANY_ROW, row -> true, person, namespace).isPresent();
  }

  /** Rows keep their places. Where both persons have one, each keeps their own. */
  public static void move(Connection connection, String namespace, String from, String to)
      throws SQLException {
    if (takeTurn(connection, namespace)) {
      Sql.update(connection, MOVE, to, from, namespace, to);
    }
  }

  /** False if the namespace has never had a score. */
  public static boolean takeTurn(Connection connection, String namespace) throws SQLException {
    String lock = "UPDATE roomhub_board_turns SET scores = scores WHERE namespace = ?";
    return Sql.update(connection, lock, namespace) > 0;
  }
}
