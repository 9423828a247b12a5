package dev.roomhub.saves.boards;

import static dev.roomhub.progress.Board.Keep.HIGHEST;
import static dev.roomhub.progress.Board.Keep.LOWEST;
import static dev.roomhub.progress.Board.Keep.SUM;
import static dev.roomhub.progress.Board.Reset.DAILY;
import static dev.roomhub.progress.Board.Reset.NEVER;
import static dev.roomhub.progress.Board.Reset.WEEKLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.progress.Board;
import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import dev.roomhub.progress.Score;
import dev.roomhub.saves.database.Database;
import dev.roomhub.saves.database.DatabaseUrl;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What boards must do on every database. */
@Timeout(120)
abstract class BoardsContract {
  private static final String GAME = "cave";
  private static final int RANGE_ROWS = 8;
  private static final long NOON = Instant.parse("2027-03-10T12:00:00Z").toEpochMilli();
  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final Board BEST = new Board("best", HIGHEST, NEVER);

  private static final double[] EXTREMES = {
    0.0, -0.0, Double.MIN_VALUE, -Double.MIN_VALUE, Double.MAX_VALUE, -Double.MAX_VALUE, 0.1, -1e300
  };

  private String url;
  private Database database;

  abstract String emptyDatabase() throws Exception;

  @BeforeEach
  void open() throws Exception {
    url = emptyDatabase();
    database = Database.open(DatabaseUrl.parse(url));
  }

  @AfterEach
  void close() {
    database.close();
  }

  @ParameterizedTest
  @EnumSource
  void anyScoresRankAsSortingThemWould(Board.Keep keep) throws SQLException {
    Random random = new Random(keep.name().hashCode());
    double[] rising = {0};
    List<DoubleSupplier> shapes =
        List.of(
            () -> 1,
            () -> random.nextInt(4) - 1,
            () -> rising[0]++,
            random::nextGaussian,
            () -> EXTREMES[random.nextInt(EXTREMES.length)]);
    long bytes = 0;
    for (DoubleSupplier shape : shapes) {
      String game = "game" + shapes.indexOf(shape);
      Board board = new Board("b", keep, NEVER);
      NaiveBoard model = new NaiveBoard(keep);
      for (int round = 0; round < 25; round++) {
        List<Score> scores = new ArrayList<>();
        for (int left = 1 + random.nextInt(round % 5 == 0 ? 100 : 10); left > 0; left--) {
          long at = NOON + round + random.nextInt(4);
          String name = "n".repeat(random.nextInt(5));
          scores.add(new Score(board, anyone(random), name, shape.getAsDouble(), at));
        }
        scores.forEach(model::score);
        bytes += database.transaction(c -> writer(c, game).record(scores));
        String from = anyone(random);
        String to = anyone(random);
        model.move(from, to);
        move(game, from, to);
        String gone = anyone(random);
        model.remove(gone);
        bytes += database.transaction(c -> remove(c, game, gone));
        for (int i = 0; i < 3; i++) {
          String person = anyone(random);
          int top = 1 + random.nextInt(i == 0 ? 100 : 9);
          assertThat(view(new BoardQuery(game, "b", person, top, i > 0, false, NOON)))
              .as("%s, round %d", game, round)
              .isEqualTo(model.view(person, top, i > 0));
        }
      }
    }
    assertThat(bytes).isEqualTo(bytesStored());
    assertRangesAreExactAndBalanced();
  }

  private static long remove(Connection connection, String game, String person)
      throws SQLException {
    Ranking ranking = Ranking.shown(connection, game, "b", NOON, false).orElseThrow();
    RankingRows rows = new RankingRows(connection, ranking);
    return rows.delete(rows.of(person).stream().toList(), RANGE_ROWS);
  }

  private static String anyone(Random random) {
    return "p" + random.nextInt(90);
  }

  @Test
  void equalValuesRankByWhoCameToThemFirst() throws SQLException {
    record(score(BEST, "ann", 3, NOON), score(BEST, "bo", 5, NOON + 1));
    record(score(BEST, "ann", 5, NOON + 3), score(BEST, "cy", 5, NOON + 3));
    record(score(BEST, "late", 5, NOON + 2));
    record(new Score(BEST, "bo", "Bob", 1, NOON + 4), score(BEST, "ann", 5, NOON + 5));

    assertThat(rows("best", NOON, false))
        .containsExactly("Bob 5.0", "late 5.0", "ann 5.0", "cy 5.0");
  }

  @ParameterizedTest
  @CsvSource({
    "DAILY, 2028-02-28, 2028-02-29, 2028-03-01",
    "WEEKLY, 2026-12-21, 2026-12-28, 2027-01-04",
    "MONTHLY, 2027-12-01, 2028-01-01, 2028-02-01"
  })
  void aScoreCountsInItsOwnPeriodHoweverLateItComes(
      Board.Reset reset, String firstDay, String secondDay, String thirdDay) throws SQLException {
    Board board = new Board("wins", SUM, reset);
    long first = midnight(firstDay);
    long second = midnight(secondDay);
    long third = midnight(thirdDay);
    record(score(board, "ann", 1, second));
    record(score(board, "ann", 2, third - 1));
    record(score(board, "ann", 10, first), score(board, "ann", 20, second - 1));
    record(score(board, "ann", 100, first - 1));

    assertThat(rows("wins", second - 1, false)).containsExactly("ann 30.0");
    assertThat(rows("wins", second, false)).containsExactly("ann 3.0");
    assertThat(rows("wins", third - 1, true)).containsExactly("ann 30.0");
    assertThat(rows("wins", third, false)).isEmpty();
    assertThat(rows("wins", third, true)).containsExactly("ann 3.0");

    record(score(board, "bo", 1, third));
    assertThat(rows("wins", third, true)).containsExactly("ann 3.0");
    assertThat(number("SELECT COUNT(*) FROM roomhub_board_rows")).isEqualTo(2);
  }

  private static long midnight(String day) {
    return Instant.parse(day + "T00:00:00Z").toEpochMilli();
  }

  @Test
  void periodsThatNobodyCanReadGoInPiecesAndGiveTheirBytesBack() throws SQLException {
    Board daily = new Board("daily", HIGHEST, DAILY);
    long bytes = record(crowd(daily, 500));

    bytes += record(score(BEST, "ann", 1, NOON + 2 * DAY));
    assertThat(number("SELECT COUNT(*) FROM roomhub_board_rows")).isEqualTo(300);
    assertRangesAreExactAndBalanced();
    bytes += record(score(daily, "late", 1, NOON));
    bytes += record(score(BEST, "ann", 1, NOON + 2 * DAY));
    bytes += record(score(BEST, "ann", 1, NOON + 2 * DAY));

    for (String table : List.of("board_rows", "board_ranges", "rankings")) {
      assertThat(number("SELECT COUNT(*) FROM roomhub_" + table)).as(table).isEqualTo(1);
    }
    assertThat(bytes).isEqualTo(bytesStored());
  }

  @Test
  void aBoardIsReadAsLastDeclaredAndLosesNothingByAChange() throws SQLException {
    Board lowest = new Board("best", LOWEST, WEEKLY);
    record(score(BEST, "ann", 1, NOON), score(BEST, "bo", 2, NOON));
    record(score(lowest, "bo", 9, NOON + 2), score(lowest, "cy", 8, NOON + 2));
    record(score(BEST, "late", 3, NOON + 1));
    assertThat(rows("best", NOON, false)).containsExactly("cy 8.0", "bo 9.0");

    record(score(lowest, "cy", 8, NOON + 100 * DAY));
    record(score(BEST, "ann", 4, NOON + 101 * DAY));
    assertThat(rows("best", NOON + 101 * DAY, false))
        .containsExactly("ann 4.0", "late 3.0", "bo 2.0");
    assertThat(rows("best", NOON, true)).as("it has no previous period").isEmpty();
  }

  @Test
  void namesComeBackAsTheyWereGiven() throws SQLException {
    String name = "'); -- <b>é😀\0\033[2J";
    record(new Score(BEST, "ann", name, 2, NOON), new Score(BEST, "bo", "", 1, NOON));

    assertThat(rows("best", NOON, false)).containsExactly(name + " 2.0", " 1.0");
  }

  @Test
  void thousandsOfScoresCountAtOnceButOnlyFiniteOnes() throws SQLException {
    List<Score> scores = new ArrayList<>(List.of(crowd(BEST, 5_000)));
    scores.add(score(BEST, "p1", Double.NaN, NOON));
    scores.add(score(BEST, "p2", Double.POSITIVE_INFINITY, NOON));
    database.transaction(c -> SqlBoards.record(c, GAME, scores));
    long again = database.transaction(c -> SqlBoards.record(c, GAME, scores));

    assertThat(again).isZero();
    assertThat(view(new BoardQuery(GAME, "best", "p1", 1, true, false, NOON)).rows())
        .containsExactly(new BoardView.Row(4_999, "p1", 1, true));
  }

  @Test
  void rowsMoveInOneNamespaceOnly() throws SQLException {
    List<Score> scores = List.of(score(BEST, "guest", 1, NOON));
    database.transaction(c -> SqlBoards.record(c, GAME, scores));
    database.transaction(c -> SqlBoards.record(c, "other", scores));

    move(GAME, "guest", "user");

    assertThat(hasRows(GAME, "guest")).isFalse();
    assertThat(hasRows(GAME, "user")).isTrue();
    assertThat(hasRows("other", "guest")).isTrue();
    assertThat(hasRows("other", "user")).isFalse();
  }

  @Test
  void nodesThatWriteAtOnceLoseNothingAndReadersSeeWholeTransactions() throws Exception {
    int nodes = 3;
    int rounds = 20;
    List<Board> boards = List.of(new Board("a", SUM, NEVER), new Board("b", SUM, NEVER));
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<Long>> writers =
          IntStream.range(0, nodes)
              .mapToObj(seed -> threads.submit(node(new Random(seed), boards, rounds)))
              .toList();
      Random random = new Random(1);
      do {
        BoardView seen = view(new BoardQuery(GAME, "a", anyone(random), 100, false, false, NOON));
        assertThat(seen.rows().stream().filter(BoardView.Row::you).findAny().orElse(null))
            .isEqualTo(seen.me());
        assertThat(total(seen) % 10).isZero();
      } while (!writers.stream().allMatch(Future::isDone));
      long bytes = 0;
      for (Future<Long> writer : writers) {
        bytes += writer.get();
      }
      assertThat(bytes).isEqualTo(bytesStored());
    } finally {
      threads.shutdownNow();
    }
    for (Board board : boards) {
      assertThat(total(view(new BoardQuery(GAME, board.name(), "", 100, false, false, NOON))))
          .isEqualTo(10L * nodes * rounds);
    }
    assertRangesAreExactAndBalanced();
  }

  /** Each transaction gives ten points on each board, and takes the boards in any order. */
  private Callable<Long> node(Random random, List<Board> boards, int rounds) {
    return () -> {
      long bytes = 0;
      try (Database own = Database.open(DatabaseUrl.parse(url))) {
        for (int round = 0; round < rounds; round++) {
          List<Board> order = new ArrayList<>(boards);
          Collections.shuffle(order, random);
          bytes +=
              own.transaction(
                  connection -> {
                    long grown = 0;
                    for (Board board : order) {
                      Stream<Score> points =
                          Stream.generate(() -> score(board, anyone(random), 1, NOON));
                      grown += writer(connection, GAME).record(points.limit(10).toList());
                    }
                    return grown;
                  });
        }
      }
      return bytes;
    };
  }

  private static long total(BoardView view) {
    return Math.round(view.rows().stream().mapToDouble(BoardView.Row::value).sum());
  }

  private void assertRangesAreExactAndBalanced() throws SQLException {
    List<BoardPlace> rows =
        list("SELECT place FROM roomhub_board_rows", r -> BoardPlace.of(r.getBytes(1)));
    String ranges = "SELECT place, size FROM roomhub_board_ranges ORDER BY place";
    List<BoardPlace> starts = list(ranges, row -> BoardPlace.of(row.getBytes(1)));
    List<Long> sizes = list(ranges, row -> row.getLong(2));
    long[] counted = new long[starts.size()];
    for (BoardPlace row : rows) {
      int found = Collections.binarySearch(starts, row);
      counted[found < 0 ? -found - 2 : found]++;
    }
    for (int i = 0; i < counted.length; i++) {
      boolean isFirst = starts.get(i).equals(BoardPlace.before(starts.get(i).ranking()));
      assertThat(sizes.get(i))
          .isEqualTo(counted[i])
          .isBetween(isFirst ? 0L : RANGE_ROWS / 4, (long) RANGE_ROWS);
    }
  }

  private long bytesStored() throws SQLException {
    return list("SELECT * FROM roomhub_board_rows", BoardRow::read).stream()
            .mapToLong(BoardRow::bytes)
            .sum()
        + Ranking.BYTES * number("SELECT COUNT(*) FROM roomhub_rankings")
        + BoardWriter.BOARD_BYTES * number("SELECT COUNT(*) FROM roomhub_boards");
  }

  private static Score score(Board board, String person, double value, long at) {
    return new Score(board, person, person, value, at);
  }

  private static Score[] crowd(Board board, int size) {
    return IntStream.range(0, size)
        .mapToObj(i -> score(board, "p" + i, i, NOON))
        .toArray(Score[]::new);
  }

  private static BoardWriter writer(Connection connection, String namespace) {
    return new BoardWriter(connection, namespace, RANGE_ROWS);
  }

  private long record(Score... scores) throws SQLException {
    return database.transaction(c -> writer(c, GAME).record(List.of(scores)));
  }

  private void move(String namespace, String from, String to) throws SQLException {
    database.transaction(
        connection -> {
          SqlBoards.move(connection, namespace, from, to);
          return true;
        });
  }

  private boolean hasRows(String namespace, String person) throws SQLException {
    return database.transaction(c -> SqlBoards.hasRows(c, namespace, person));
  }

  private BoardView view(BoardQuery query) throws SQLException {
    return database.read(c -> SqlBoards.view(c, database.dialect(), query));
  }

  private List<String> rows(String board, long at, boolean previous) throws SQLException {
    return view(new BoardQuery(GAME, board, "", 100, false, previous, at)).rows().stream()
        .map(row -> row.name() + " " + row.value())
        .toList();
  }

  private <T> List<T> list(String sql, Sql.Row<T> reader) throws SQLException {
    return database.transaction(c -> Sql.list(c, sql, reader));
  }

  private long number(String sql) throws SQLException {
    return list(sql, row -> row.getLong(1)).get(0);
  }
}
