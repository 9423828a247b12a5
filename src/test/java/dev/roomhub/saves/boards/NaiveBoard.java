package dev.roomhub.saves.boards;

import dev.roomhub.progress.Board;
import dev.roomhub.progress.BoardView;
import dev.roomhub.progress.Score;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One period of a board, sorted afresh for each question. */
final class NaiveBoard {
  private static final class Row {
    String name;
    double value;
    long since;
    long arrival;
    long latest;
  }

  private final Board.Keep keep;
  private final Map<String, Row> rows = new HashMap<>();
  private long arrivals;

  NaiveBoard(Board.Keep keep) {
    this.keep = keep;
  }

  void score(Score score) {
    boolean isNew = !rows.containsKey(score.person());
    Row row = rows.computeIfAbsent(score.person(), person -> new Row());
    boolean isLatest = score.at() >= row.latest;
    double value =
        isNew
            ? score.value()
            : switch (keep) {
              case HIGHEST -> Math.max(row.value, score.value());
              case LOWEST -> Math.min(row.value, score.value());
              case LAST -> isLatest ? score.value() : row.value;
              case SUM -> finite(row.value + score.value());
            };
    boolean keepsBest = keep == Board.Keep.HIGHEST || keep == Board.Keep.LOWEST;
    boolean wasThereEarlier = keepsBest && score.value() == row.value && score.at() < row.since;
    if (isNew || value != row.value || wasThereEarlier) {
      row.value = value == 0 ? 0 : value;
      row.since = keep == Board.Keep.SUM ? Math.max(row.since, score.at()) : score.at();
      row.arrival = arrivals++;
    }
    if (isLatest) {
      row.name = score.name();
      row.latest = score.at();
    }
  }

  private static double finite(double sum) {
    return Double.isFinite(sum) ? sum : Math.copySign(Double.MAX_VALUE, sum);
  }

  void remove(String person) {
    rows.remove(person);
  }

  void move(String from, String to) {
    if (rows.containsKey(from) && !rows.containsKey(to)) {
      rows.put(to, rows.remove(from));
    }
  }

  BoardView view(String person, int top, boolean around) {
    Comparator<Row> rising = Comparator.comparingDouble(row -> row.value);
    List<Row> sorted =
        rows.values().stream()
            .sorted(
                (keep == Board.Keep.LOWEST ? rising : rising.reversed())
                    .thenComparingLong(row -> row.since)
                    .thenComparingLong(row -> row.arrival))
            .toList();
    int mine = rows.containsKey(person) ? sorted.indexOf(rows.get(person)) : -1;
    List<BoardView.Row> all =
        IntStream.range(0, sorted.size())
            .mapToObj(
                i -> new BoardView.Row(i + 1L, sorted.get(i).name, sorted.get(i).value, i == mine))
            .toList();
    int from = around ? Math.max(0, Math.min(mine - (top - 1) / 2, all.size() - top)) : 0;
    return new BoardView(
        all.subList(from, Math.min(all.size(), from + top)), mine < 0 ? null : all.get(mine));
  }
}
