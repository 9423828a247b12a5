package dev.roomhub.saves.boards;

import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Answers one person's question about a board. */
record BoardReader(Connection connection, BoardQuery query) {
  BoardView view() throws SQLException {
    Optional<Ranking> shown =
        Ranking.shown(connection, query.namespace(), query.board(), query.at(), query.previous());
    return shown.isPresent() ? view(shown.get()) : new BoardView(List.of(), null);
  }

  private BoardView view(Ranking ranking) throws SQLException {
    RankingRows rows = new RankingRows(connection, ranking);
    int top = query.top();
    BoardRow mine = rows.of(query.person()).orElse(null);
    if (mine == null) {
      return new BoardView(ranked(ranking, rows.top(top), 1), null);
    }
    BoardView.Row me = ranked(ranking, mine, BoardRanges.rankOf(connection, mine.place()));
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
