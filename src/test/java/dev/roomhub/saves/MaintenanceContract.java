package dev.roomhub.saves;

import static dev.roomhub.saves.Saves.Outcome.SUPERSEDED;
import static dev.roomhub.saves.Saves.Outcome.WRITTEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomhub.progress.Board;
import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import dev.roomhub.progress.Entry;
import dev.roomhub.progress.Score;
import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.saves.database.StorageUsage;
import dev.roomhub.state.ObjectValue;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What an operator can do to every database, while a hub is using it. */
@Timeout(120)
abstract class MaintenanceContract {
  private static final long NOON = Instant.parse("2027-03-10T12:00:00Z").toEpochMilli();
  private static final long WEEK = Duration.ofDays(7).toMillis();
  private static final Board WINS = new Board("wins", Board.Keep.SUM, Board.Reset.WEEKLY);
  private static final Maintenance.BoardName CAVE_WINS = new Maintenance.BoardName("cave", "wins");
  private static final ObjectValue COINS = (ObjectValue) Json.toValue(Json.parse("{\"coins\":3}"));

  private String url;
  private Storage hub;
  private Maintenance operator;

  abstract String emptyDatabase() throws Exception;

  @BeforeEach
  void open() throws Exception {
    url = emptyDatabase();
    hub = Storage.open(url, Long.MAX_VALUE);
    operator = Maintenance.open(url);
  }

  @AfterEach
  void close() {
    operator.close();
    hub.close();
  }

  @Test
  void anExportHoldsAllOfOnePersonAndNothingOfAnother() {
    play("cave", "ann");
    play("maze", "bo");
    hub.progress().patch("maze", "ann", List.of(COINS)).join();

    assertThat(Json.parse(operator.export("ann").orElseThrow()))
        .isEqualTo(
            Json.parse(
                """
                {"id": "ann",
                 "saves": [{"namespace": "cave", "slot": "main", "version": "1", "data": [7]}],
                 "profiles": [{"namespace": "cave", "data": {"coins": 3}},
                              {"namespace": "maze", "data": {"coins": 3}}],
                 "boardRows": [{"namespace": "cave", "board": "wins", "keep": "sum",
                   "reset": "weekly", "periodStart": "2027-03-08T00:00:00Z", "name": "ANN",
                   "value": 1, "reachedAt": "2027-03-10T12:00:00Z",
                   "scoredAt": "2027-03-10T12:00:00Z"}]}
                """));
    assertThat(operator.export("cy")).isEmpty();
  }

  @Test
  void erasingReachesEveryNamespaceAndPeriodAndGivesTheSpaceBack() throws SQLException {
    score("cave", "cy", NOON);
    play("maze", "bo");
    long before = usage();
    String others = operator.export("bo").orElseThrow();
    play("cave", "ann");
    play("maze", "ann");
    score("cave", "ann", NOON - WEEK);

    assertThat(operator.erase("ann")).isEqualTo(new Maintenance.Erased(2, 2, 3));

    assertThat(operator.export("ann")).isEmpty();
    assertThat(operator.export("bo")).contains(others);
    assertThat(usage())
        .as("only the claim numbers stay")
        .isEqualTo(before + 2 * StorageUsage.ROW_BYTES);
    assertThat(operator.erase("ann")).isEqualTo(new Maintenance.Erased(0, 0, 0));
  }

  @Test
  void noClaimFromBeforeAnErasureWorksAgain() {
    Saves saves = hub.saves();
    Saves.Key unsaved = new Saves.Key("maze", "main", "ann");
    Map<Saves.Key, Long> claims =
        Map.of(
            new Saves.Key("cave", "main", "ann"),
            play("cave", "ann"),
            unsaved,
            saves.claim(unsaved).join().number());

    operator.erase("ann");

    claims.forEach(
        (key, old) -> {
          assertThat(saves.write(key, old, 1, "1", "1").join()).isEqualTo(SUPERSEDED);
          Saves.Claim fresh = saves.claim(key).join();
          assertThat(fresh.saved()).isNull();
          assertThat(saves.write(key, old, 1, "1", "1").join()).isEqualTo(SUPERSEDED);
          assertThat(saves.write(key, fresh.number(), 1, "1", "1").join()).isEqualTo(WRITTEN);
        });
  }

  @Test
  void aRoomIsToldToLetGoOfAnErasedOrDeletedProfile() throws SQLException {
    hub.progress().patch("maze", "bo", List.of(COINS)).join();
    long before = usage();
    Set<String> wanted = ConcurrentHashMap.newKeySet();
    hub.progress().watch("room", wanted::add);
    for (String person : List.of("ann", "bo")) {
      hub.progress().patch("cave", person, List.of(COINS)).join();
      Map<String, Sync.Lease> lease = Map.of(person, Sync.Lease.TAKE_IF_FREE);
      hub.progress().sync(new Sync("cave", "room", 1, List.of(), lease, Map.of())).join();
    }

    operator.erase("ann");
    assertThat(hub.deleteProfile("cave", "bo").join()).isTrue();

    await().until(() -> wanted.equals(Set.of("ann", "bo")));
    assertThat(hub.progress().profile("cave", "bo").join()).isEqualTo(ObjectValue.EMPTY);
    assertThat(hub.progress().profile("maze", "bo").join()).isEqualTo(COINS);
    assertThat(usage()).isEqualTo(before);
    assertThat(hub.deleteProfile("cave", "bo").join()).isFalse();
  }

  @Test
  void removingARowTouchesOnePeriodAndClosesTheGap() throws SQLException {
    score("cave", "ann", NOON - WEEK);
    score("cave", "bo", NOON);
    long before = usage();
    score("cave", "ann", NOON - 1);
    Maintenance.BoardAt now = new Maintenance.BoardAt(CAVE_WINS, NOON, false);

    assertThat(operator.removeRow(now, "ann")).isTrue();

    assertThat(operator.removeRow(now, "ann")).isFalse();
    assertThat(usage()).isEqualTo(before);
    BoardQuery query = new BoardQuery("cave", "wins", "bo", 10, false, false, NOON);
    assertThat(hub.progress().board(query).join().rows())
        .containsExactly(new BoardView.Row(1, "BO", 1, true));
    assertThat(listed(new Maintenance.BoardAt(CAVE_WINS, NOON, true), 10))
        .containsExactly(new Maintenance.Row(1, "ann", "ANN", 1));
  }

  @Test
  void aLongBoardIsListedWithNoRowLeftOutOrRepeated() {
    record("cave", IntStream.range(0, 2_500).mapToObj(i -> win("p" + i, NOON)).toList());
    List<Maintenance.Row> all =
        IntStream.range(0, 2_500)
            .mapToObj(i -> new Maintenance.Row(i + 1L, "p" + i, "P" + i, 1))
            .toList();
    Maintenance.BoardAt now = new Maintenance.BoardAt(CAVE_WINS, NOON, false);

    assertThat(listed(now, Integer.MAX_VALUE)).isEqualTo(all);
    assertThat(listed(now, 1_001)).isEqualTo(all.subList(0, 1_001));
    assertThat(operator.boards()).containsExactly(CAVE_WINS);
  }

  @Test
  void anotherProgramsDatabaseIsLeftAlone() throws Exception {
    String other = emptyDatabase();
    try (Connection connection = DriverManager.getConnection(other)) {
      Sql.update(connection, "CREATE TABLE notes (id INT)");

      assertThatThrownBy(() -> Maintenance.open(other)).hasMessageContaining("No hub has used");

      try (ResultSet ours = connection.getMetaData().getTables(null, null, "roomhub%", null)) {
        assertThat(ours.next()).isFalse();
      }
    }
  }

  /** Leaves a save, a profile and a row. Gives the save's claim. */
  private long play(String namespace, String person) {
    Saves.Key key = new Saves.Key(namespace, "main", person);
    long claim = hub.saves().claim(key).join().number();
    hub.saves().write(key, claim, 1, "[7]", "1").join();
    hub.progress().patch(namespace, person, List.of(COINS)).join();
    score(namespace, person, NOON);
    return claim;
  }

  private static Score win(String person, long at) {
    return new Score(WINS, person, person.toUpperCase(Locale.ROOT), 1, at);
  }

  private void score(String namespace, String person, long at) {
    record(namespace, List.of(win(person, at)));
  }

  private void record(String namespace, List<Score> scores) {
    List<Entry> entries = List.of(new Entry(1, List.of(), scores));
    hub.progress()
        .sync(new Sync(namespace, "" + UUID.randomUUID(), 1, entries, Map.of(), Map.of()))
        .join();
  }

  private List<Maintenance.Row> listed(Maintenance.BoardAt board, int top) {
    List<Maintenance.Row> rows = new ArrayList<>();
    operator.listRows(board, top, rows::addAll);
    return rows;
  }

  private long usage() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      return StorageUsage.add(connection, 0);
    }
  }
}
