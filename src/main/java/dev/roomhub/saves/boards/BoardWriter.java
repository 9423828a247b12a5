package dev.roomhub.saves.boards;

import static java.util.stream.Collectors.groupingBy;

import dev.roomhub.progress.Score;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Records scores on a namespace's boards. Its methods give the bytes by which storage grew.
 *
 * @param rangeRows the most rows in one of the {@link BoardRanges}
 */
record BoardWriter(Connection connection, String namespace, int rangeRows) {
  static final long BOARD_BYTES = 512;

  /** One more goes for each score, so that old rows go faster than new ones come. */
  static final int EXPIRED_ROWS_AT_ONCE = 200;

  private static final String TAKE_TURN =
      """
      INSERT INTO roomhub_board_turns (namespace, scores) VALUES (?, ?)
      ON CONFLICT (namespace) DO UPDATE SET scores = roomhub_board_turns.scores + excluded.scores
      RETURNING scores
      """;

  private static final String DECLARE =
      """
      INSERT INTO roomhub_boards (keep, reset, declared_at, namespace, board) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (namespace, board) DO NOTHING
      """;

  private static final String DECLARE_AGAIN =
      """
      UPDATE roomhub_boards SET keep = ?, reset = ?, declared_at = ?
      WHERE namespace = ? AND board = ? AND declared_at <= ?
      """;

  private static final String EXPIRED =
      """
      SELECT * FROM roomhub_rankings WHERE namespace = ? AND expires_at <= ?
      ORDER BY expires_at LIMIT 8
      """;

  private record Numbered(Score score, long number) {}

  long record(List<Score> scores) throws SQLException {
    long first = Sql.number(connection, TAKE_TURN, namespace, scores.size()) - scores.size();
    long grown = declare(scores);
    Map<BoardPeriod, List<Numbered>> byPeriod =
        IntStream.range(0, scores.size())
            .mapToObj(i -> new Numbered(scores.get(i), first + i))
            .collect(groupingBy(each -> BoardPeriod.of(each.score().board(), each.score().at())));
    for (Map.Entry<BoardPeriod, List<Numbered>> period : byPeriod.entrySet()) {
      grown += rank(period.getKey(), period.getValue());
    }
    long now = scores.stream().mapToLong(Score::at).max().orElseThrow();
    return grown + removeExpired(now, EXPIRED_ROWS_AT_ONCE + scores.size());
  }

  private long declare(List<Score> scores) throws SQLException {
    Map<String, Score> latest = new HashMap<>();
    for (Score score : scores) {
      latest.merge(score.board().name(), score, (a, b) -> b.at() >= a.at() ? b : a);
    }
    long grown = 0;
    for (Score score : latest.values()) {
      String name = score.board().name();
      String keep = score.board().keep().name();
      String reset = score.board().reset().name();
      long at = score.at();
      if (Sql.update(connection, DECLARE_AGAIN, keep, reset, at, namespace, name, at) == 0) {
        grown += BOARD_BYTES * Sql.update(connection, DECLARE, keep, reset, at, namespace, name);
      }
    }
    return grown;
  }

  private long rank(BoardPeriod period, List<Numbered> scores) throws SQLException {
    Optional<Ranking> known = Ranking.find(connection, namespace, period);
    Ranking ranking =
        known.isPresent() ? known.get() : Ranking.create(connection, namespace, period);
    RankingRows rows = new RankingRows(connection, ranking);
    Map<String, BoardRow> before =
        rows.of(scores.stream().map(each -> each.score().person()).distinct().toList());
    Map<String, BoardRow> after = new HashMap<>(before);
    for (Numbered each : scores) {
      after.compute(
          each.score().person(),
          (person, row) ->
              row == null
                  ? BoardRow.first(ranking, each.score(), each.number())
                  : row.after(ranking, each.score(), each.number()));
    }
    long grown = rows.put(after.values(), before.values(), rangeRows);
    return known.isPresent() ? grown : grown + Ranking.BYTES;
  }

  private long removeExpired(long now, int limit) throws SQLException {
    long grown = 0;
    int left = limit;
    for (Ranking ranking : Sql.list(connection, EXPIRED, Ranking::read, namespace, now)) {
      RankingRows rows = new RankingRows(connection, ranking);
      List<BoardRow> piece = rows.top(left);
      grown += rows.delete(piece, rangeRows);
      left -= piece.size();
      if (left == 0) {
        break;
      }
    }
    return grown;
  }
}
