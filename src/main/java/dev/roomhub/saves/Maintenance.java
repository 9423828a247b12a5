package dev.roomhub.saves;

import dev.roomhub.saves.boards.BoardPlace;
import dev.roomhub.saves.boards.BoardRanges;
import dev.roomhub.saves.boards.BoardRow;
import dev.roomhub.saves.boards.Ranking;
import dev.roomhub.saves.boards.RankingRows;
import dev.roomhub.saves.database.Database;
import dev.roomhub.saves.database.DatabaseException;
import dev.roomhub.saves.database.DatabaseUrl;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What an operator does to a database, whether or not hubs are using it. Every call blocks, and
 * fails with a {@link DatabaseException}. A person is a digest.
 */
public final class Maintenance implements AutoCloseable {
  private static final int ROWS_AT_ONCE = 1_000;

  private static final String BOARDS =
      "SELECT namespace, board FROM roomhub_boards ORDER BY namespace, board";

  /** How many of each there were. */
  public record Erased(int saves, int profiles, int boardRows) {}

  public record BoardName(String namespace, String name) {}

  /** A board in the period of {@code at}, or in the one before it. */
  public record BoardAt(BoardName board, long at, boolean previous) {
    Optional<Ranking> ranking(Connection connection) throws SQLException {
      return Ranking.shown(connection, board.namespace(), board.name(), at, previous);
    }
  }

  public record Row(long rank, String person, String name, double value) {}

  private final Database database;

  private Maintenance(Database database) {
    this.database = database;
  }

  /** Refuses a database that no hub has used, and otherwise brings its schema up to date. */
  public static Maintenance open(String jdbcUrl) {
    return new Maintenance(Database.openExisting(DatabaseUrl.parse(jdbcUrl)));
  }

  /** As JSON; empty if nothing is stored. */
  public Optional<String> export(String person) {
    return read(connection -> new Export(connection, person).json());
  }

  public Erased erase(String person) {
    return write(connection -> new Erasure(connection, database.dialect(), person).everything());
  }

  /** False if there was none. */
  public boolean removeRow(BoardAt board, String person) {
    return write(connection -> new Erasure(connection, database.dialect(), person).row(board));
  }

  public List<BoardName> boards() {
    return read(
        connection ->
            Sql.list(connection, BOARDS, row -> new BoardName(row.getString(1), row.getString(2))));
  }

  /** Hands over a board's best rows in pieces, so that a slow reader holds no transaction open. */
  public void listRows(BoardAt board, int top, Consumer<List<Row>> reader) {
    Ranking ranking = read(board::ranking).orElse(null);
    if (ranking == null) {
      return;
    }
    BoardPlace next = BoardPlace.before(ranking.id());
    for (int left = top; left > 0 && next != null; left -= ROWS_AT_ONCE) {
      BoardPlace from = next;
      int limit = Math.min(left, ROWS_AT_ONCE);
      Piece piece = read(connection -> piece(connection, ranking, from, limit));
      reader.accept(piece.rows());
      next = piece.next();
    }
  }

  private record Piece(List<Row> rows, @Nullable BoardPlace next) {}

  private static Piece piece(Connection connection, Ranking ranking, BoardPlace from, int limit)
      throws SQLException {
    List<BoardRow> found = new RankingRows(connection, ranking).from(from, limit + 1);
    long first = found.isEmpty() ? 1 : BoardRanges.rankOf(connection, found.get(0).place());
    List<Row> rows = new ArrayList<>();
    for (BoardRow row : found.subList(0, Math.min(limit, found.size()))) {
      rows.add(
          new Row(first + rows.size(), row.person(), row.name(), ranking.valueAt(row.place())));
    }
    return new Piece(rows, found.size() > limit ? found.get(limit).place() : null);
  }

  private <T> T read(Database.Work<T> work) {
    try {
      return database.read(
          connection -> {
            database.dialect().beginSnapshot(connection);
            return work.run(connection);
          });
    } catch (SQLException e) {
      throw DatabaseException.because("Cannot read the database", e);
    }
  }

  private <T> T write(Database.Work<T> work) {
    try {
      return database.transaction(work);
    } catch (SQLException e) {
      throw DatabaseException.because("Cannot write to the database", e);
    }
  }

  @Override
  public void close() {
    database.close();
  }
}
