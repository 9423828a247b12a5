package dev.roomhub.saves;

import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Answers one person's question about a board. */
record BoardReader(BoardSql sql, BoardQuery query) {
  /**
   * One snapshot, so that rows and counts agree, as they do in any transaction of SQLite's. Each
   * query here is a short walk along an index, which statistics from before a board grew would
   * hide.
   */
  private static final String POSTGRESQL_READING =
      """
      SET TRANSACTION ISOLATION LEVEL REPEATABLE READ;
      SET LOCAL enable_seqscan = off;
      SET LOCAL enable_bitmapscan = off;
      SET LOCAL max_parallel_workers_per_gather = 0
      """;

  BoardView view() throws SQLException {
    if (sql.connection().getMetaData().getDatabaseProductName().equals("PostgreSQL")) {
      try (Statement settings = sql.connection().createStatement()) {
        settings.execute(POSTGRESQL_READING);
      }
    }
    Optional<Ranking> shown =
        Ranking.shown(sql, query.namespace(), query.board(), query.at(), query.previous());
    return shown.isPresent() ? view(shown.get()) : new BoardView(List.of(), null);
  }

  private BoardView view(Ranking ranking) throws SQLException {
    RankingRows rows = new RankingRows(sql, ranking);
    int top = query.top();
    BoardRow mine = rows.of(query.person()).orElse(null);
    if (mine == null) {
      return new BoardView(ranked(ranking, rows.top(top), 1), null);
    }
    BoardView.Row me = ranked(ranking, mine, BoardRanges.rankOf(sql, mine.place()));
    if (!query.around()) {
      return new BoardView(ranked(ranking, rows.top(top), 1), me);
    }
    List<BoardRow> fromMe = rows.from(mine.place(), top);
    List<BoardRow> around =
        new ArrayList<>(rows.above(mine.place(), Math.max((top - 1) / 2, top - fromMe.size())));
    Collections.reverse(around);
    long firstRank = me.rank() - around.size();
    around.addAll(fromMe.subList(0, Math.min(fromMe.size(), top - around.size())));
    return new BoardView(ranked(ranking, around, firstRank), me);
  }

  private List<BoardView.Row> ranked(Ranking ranking, List<BoardRow> rows, long firstRank) {
    return IntStream.range(0, rows.size())
        .mapToObj(i -> ranked(ranking, rows.get(i), firstRank + i))
        .toList();
  }

  private BoardView.Row ranked(Ranking ranking, BoardRow row, long rank) {
    return new BoardView.Row(
        rank, row.name(), ranking.valueAt(row.place()), row.person().equals(query.person()));
  }
}
