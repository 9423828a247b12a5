import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.progress.Board;
import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.Entry;
import dev.roomhub.progress.Score;
import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.control.Person;
import dev.roomhub.saves.Storage;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Records the scores on its input, each a line with a guest's secret and a value, as a refereed room
 * does. Takes a JDBC URL, a namespace and a board's name, and prints its figures as JSON.
 */
class FillBoard {
  private static final int BATCH = 1_000;
  private static final int SINGLES = 500;
  private static final int READS = 500;
  private static final int COUNTS = 5;

  private static long entries;

  public static void main(String[] args) throws SQLException {
    Board board = new Board(args[2], Board.Keep.HIGHEST, Board.Reset.NEVER);
    long now = System.currentTimeMillis();
    List<Score> scores =
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
            .lines()
            .map(line -> line.split(" "))
            .map(words -> score(board, words[0], Double.parseDouble(words[1]), now))
            .toList();
    int batched = Math.max(1, scores.size() - SINGLES);
    try (Storage storage = Storage.open(args[0], Long.MAX_VALUE)) {
      double inBatches = perSecond(storage, args[1], scores.subList(0, batched), BATCH);
      double singly = perSecond(storage, args[1], scores.subList(batched, scores.size()), 1);
      List<Double> readMs = readMs(storage, args[1], scores);
      double countMs = countMs(args[0], args[2], scores.size() / 2);
      System.out.println(
          "{\"inBatches\":%s,\"singly\":%s,\"readMs\":%s,\"countMs\":%s}"
              .formatted(inBatches, singly, readMs, countMs));
    }
  }

  private static Score score(Board board, String secret, double value, long at) {
    return new Score(board, new Person(false, secret).digest(), "Brave Otter", value, at);
  }

  private static double perSecond(Storage storage, String namespace, List<Score> all, int batch) {
    long start = System.nanoTime();
    for (int from = 0; from < all.size(); from += batch) {
      List<Score> scores = all.subList(from, Math.min(all.size(), from + batch));
      List<Entry> entry = List.of(new Entry(++entries, List.of(), scores));
      String room = "fills " + scores.get(0).board().name();
      storage.progress().sync(new Sync(namespace, room, 1, entry, Map.of(), Map.of())).join();
    }
    return all.size() * 1e9 / (System.nanoTime() - start);
  }

  /** The rows around players from the first to the last, with no hub or socket in the way. */
  private static List<Double> readMs(Storage storage, String namespace, List<Score> scores) {
    List<Double> times = new ArrayList<>();
    for (long turn = 0; turn < READS; turn++) {
      Score of = scores.get((int) (turn * (scores.size() - 1) / (READS - 1)));
      var query = new BoardQuery(namespace, of.board().name(), of.person(), 100, true, false, 0);
      long start = System.nanoTime();
      storage.progress().board(query).join();
      times.add((System.nanoTime() - start) / 1e6);
    }
    return times;
  }

  /** The quickest of a few tries at ranking the board's middle row by counting those above it. */
  private static double countMs(String url, String board, int middle) throws SQLException {
    String place =
        "SELECT place FROM roomhub_board_rows JOIN roomhub_rankings ON id = ranking"
            + " WHERE board = ? ORDER BY place LIMIT 1 OFFSET ?";
    String count = "SELECT COUNT(*) FROM roomhub_board_rows WHERE place >= ? AND place < ?";
    try (var connection = DriverManager.getConnection(url);
        var finding = connection.prepareStatement(place);
        var counting = connection.prepareStatement(count)) {
      finding.setString(1, board);
      for (int end = 0; end < 2; end++) {
        finding.setInt(2, end * middle);
        try (var row = finding.executeQuery()) {
          row.next();
          counting.setBytes(1 + end, row.getBytes(1));
        }
      }
      long least = Long.MAX_VALUE;
      for (int i = 0; i < COUNTS; i++) {
        long start = System.nanoTime();
        counting.executeQuery().close();
        least = Math.min(least, System.nanoTime() - start);
      }
      return least / 1e6;
    }
  }
}
