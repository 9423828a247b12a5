package dev.roomhub.saves;

import static dev.roomhub.progress.NotStored.Reason.CONFLICT;
import static dev.roomhub.progress.NotStored.Reason.FULL;
import static dev.roomhub.progress.NotStored.Reason.TOO_LARGE;
import static dev.roomhub.progress.Sync.Lease.ASK;
import static dev.roomhub.progress.Sync.Lease.RELEASE;
import static dev.roomhub.progress.Sync.Lease.SEIZE;
import static dev.roomhub.progress.Sync.Lease.TAKE_IF_FREE;
import static dev.roomhub.saves.Saves.Outcome.SUPERSEDED;
import static dev.roomhub.saves.Saves.Outcome.WRITTEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomhub.progress.Board;
import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import dev.roomhub.progress.Entry;
import dev.roomhub.progress.MergePatch;
import dev.roomhub.progress.NotStored;
import dev.roomhub.progress.ProfileChange;
import dev.roomhub.progress.ProgressStore;
import dev.roomhub.progress.Score;
import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.codec.Json;
import dev.roomhub.saves.database.DatabaseException;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every database must do with profiles, leases and a first sign-in. */
@Timeout(120)
abstract class ProgressContract {
  static final String GAME = "cave";
  static final Duration SOON = Duration.ofSeconds(30);

  private static final Board WINS = new Board("wins", Board.Keep.SUM, Board.Reset.NEVER);

  String url;
  Storage storage;
  ProgressStore store;

  abstract String emptyDatabase() throws Exception;

  /** Keeps every writer waiting until the connection closes. */
  abstract void blockWriters(Connection connection) throws SQLException;

  /** Differs after anything has been written to disk. */
  abstract Object writeMark() throws Exception;

  @BeforeEach
  void open() throws Exception {
    url = emptyDatabase();
    storage = Storage.open(url, Long.MAX_VALUE);
    store = storage.progress();
  }

  @AfterEach
  void close() {
    storage.close();
  }

  private void reopen(long maxBytes) {
    storage.close();
    storage = Storage.open(url, maxBytes);
    store = storage.progress();
  }

  static ObjectValue json(String text) {
    return (ObjectValue) Json.toValue(Json.parse(text.replace('\'', '"')));
  }

  int patch(String person, String... patches) {
    return store
        .patch(GAME, person, Stream.of(patches).map(ProgressContract::json).toList())
        .join();
  }

  ObjectValue profile(String person) {
    return store.profile(GAME, person).join();
  }

  private static ProfileChange change(String person, String seen, String after) {
    return new ProfileChange(
        person,
        MergePatch.between(json(after), json(seen)),
        MergePatch.between(json(seen), json(after)),
        false);
  }

  private static Score win(String person) {
    return new Score(WINS, person, "A name", 1, 0);
  }

  /** A coin and a win for each. */
  static Entry reward(long number, List<String> persons) {
    return new Entry(
        number,
        persons.stream().map(person -> change(person, "{}", "{'coins':1}")).toList(),
        persons.stream().map(ProgressContract::win).toList());
  }

  static Sync writing(String room, List<Entry> entries) {
    return new Sync(GAME, room, 1, entries, Map.of(), Map.of());
  }

  private Sync.Answer write(String room, Entry... entries) {
    return store.sync(writing(room, List.of(entries))).join();
  }

  /** Whether the room then holds it. */
  boolean lease(String room, long epoch, String person, Sync.Lease wish) {
    Sync sync = new Sync(GAME, room, epoch, List.of(), Map.of(person, wish), Map.of());
    return store.sync(sync).join().held().contains(person);
  }

  double wins(String person) {
    BoardView.Row row =
        store.board(new BoardQuery(GAME, "wins", person, 1, false, false, 0)).join().me();
    return row == null ? 0 : row.value();
  }

  long number(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url)) {
      return Sql.number(connection, sql);
    }
  }

  private long used() throws SQLException {
    return number("SELECT bytes FROM roomhub_usage");
  }

  private long save(Saves.Key key, String json) {
    long claim = storage.saves().claim(key).join().number();
    assertThat(storage.saves().write(key, claim, 1, json, "7").join()).isEqualTo(WRITTEN);
    return claim;
  }

  private static void assertRefused(Runnable write, NotStored.Reason reason) {
    assertThatThrownBy(write::run)
        .cause()
        .isInstanceOfSatisfying(NotStored.class, why -> assertThat(why.reason()).isEqualTo(reason));
  }

  @Test
  void patchesMergeInOrderIntoOnePersonsProfileInOneNamespace() {
    assertThat(profile("ann")).isEqualTo(ObjectValue.EMPTY);

    patch("ann", "{'a':{'b':1,'c':2},'d':[1]}");
    int bytes = patch("ann", "{'a':{'b':null}}", "{'d':null}", "{'d':{'e':0.5}}");

    reopen(Long.MAX_VALUE);
    String expected = "{'a':{'c':2},'d':{'e':0.5}}";
    assertThat(profile("ann")).isEqualTo(json(expected));
    assertThat(bytes).isEqualTo(expected.length());
    assertThat(profile("Ann")).isEqualTo(ObjectValue.EMPTY);
    assertThat(store.profile("tag", "ann").join()).isEqualTo(ObjectValue.EMPTY);
  }

  @Test
  void anyTextAndTheDeepestNestingAreStored() {
    store.patch(GAME, "ann", List.of(deepWith("\0 \\u0000 \ud83d é😀 \ude00'); --"))).join();

    assertThat(profile("ann")).isEqualTo(deepWith("\0 \\u0000 \ufffd é😀 \ufffd'); --"));
  }

  private static ObjectValue deepWith(String text) {
    return MergePatch.apply(
        json("{'a':".repeat(32) + "1e-7" + "}".repeat(32)),
        ObjectValue.of(Map.of(text, new Value.Text(text))));
  }

  @Test
  void aPageMayNotGrowItsProfilePast64KbOfRealJson() {
    assertThat(patch("ann", "{'a':'" + "x".repeat(65_528) + "'}")).isEqualTo(65_536);
    assertRefused(() -> patch("ann", "{'b':1}"), TOO_LARGE);

    String fractions = "{'a':[" + "0.123456789,".repeat(6_000) + "1]}";
    assertRefused(() -> patch("bo", "{'first':1}", fractions), TOO_LARGE);
    assertThat(profile("bo")).isEqualTo(ObjectValue.EMPTY);
  }

  @Test
  void profilesShareTheLimitWithSavesAndOnlyAPagesGrowthIsRefused() throws SQLException {
    reopen(1_040);
    save(new Saves.Key(GAME, "main", "ann"), "12345678");
    patch("ann", "{'a':10}");
    assertThat(used()).isEqualTo(1_040);

    assertRefused(() -> patch("ann", "{'a':100}"), FULL);
    assertRefused(() -> patch("bo", "{'a':1}"), FULL);
    patch("ann", "{'a':99}");
    patch("ann", "{'a':null}");
    assertThat(used()).isEqualTo(520);
    assertThat(write("room").full()).isFalse();

    assertThat(write("room", reward(1, List.of("ann", "bo"))).full()).isTrue();
    assertThat(profile("bo")).isEqualTo(json("{'coins':1}"));
    assertThat(used()).as("board rows count").isGreaterThan(520 + 2 * (512 + 11));
    patch("bo", "{'coins':2}");
  }

  @Test
  void theManualsRecountGivesTheTotalThatWasKept() throws Exception {
    save(new Saves.Key(GAME, "main", "ann"), "\"é\"");
    patch("cy", "{'a':'😀'}");
    write("room", reward(1, List.of("ann", "bo")));
    store.adopt(GAME, "ann", "user-ann").join();
    long kept = used();
    String manual = Files.readString(Path.of("docs/security.md"));
    int start = manual.indexOf("UPDATE roomhub_usage");

    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.update(connection, manual.substring(start, manual.indexOf(';', start)));
    }

    assertThat(used()).isEqualTo(kept);
  }

  @Test
  void aRepeatedSyncCountsOnceAndIsAnsweredAsBefore() {
    Entry earn = reward(1, List.of("ann"));
    Entry overspend =
        new Entry(
            2,
            List.of(change("bo", "{}", "{'gift':1}"), change("ann", "{'coins':5}", "{'coins':0}")),
            List.of(win("bo")));
    Sync.Answer first = write("room", earn, overspend);

    assertThat(first.applied()).isEqualTo(2);
    assertThat(first.refused()).isEqualTo(Map.of(2L, CONFLICT));
    assertThat(first.profiles()).isEqualTo(Map.of("ann", json("{'coins':1}"), "bo", json("{}")));
    reopen(Long.MAX_VALUE);
    assertThat(write("room", earn, overspend)).isEqualTo(first);

    patch("ann", "{'coins':5}");
    assertThat(write("room", reward(3, List.of("ann"))).refused()).isEmpty();
    Sync.Answer late = write("room", overspend);
    assertThat(late.applied()).isEqualTo(3);
    assertThat(late.refused()).isEqualTo(first.refused());
    assertThat(profile("ann")).isEqualTo(json("{'coins':6}"));
    assertThat(wins("ann")).isEqualTo(2);
    assertThat(wins("bo")).isZero();
  }

  @Test
  void aWholeJournalOfManyPersonsIsOneSync() {
    List<Entry> entries =
        LongStream.rangeClosed(1, 4096).mapToObj(n -> reward(n, List.of("p" + n % 1024))).toList();

    Sync.Answer answer = store.sync(writing("room", entries)).join();

    assertThat(answer.profiles().values()).hasSize(1024).containsOnly(json("{'coins':4}"));
    assertThat(store.sync(writing("room", entries)).join()).isEqualTo(answer);
    assertThat(wins("p7")).isEqualTo(4);
  }

  @Test
  void roomsWithTheSamePeopleOnTwoNodesAtOnceCountEachEntryOnce() {
    List<String> people = IntStream.range(0, 6).mapToObj(i -> "p" + i).toList();
    Random random = new Random(17);
    try (Storage other = Storage.open(url, Long.MAX_VALUE)) {
      for (int number = 1; number <= 5; number++) {
        List<CompletableFuture<?>> round = new ArrayList<>();
        for (int room = 0; room < 4; room++) {
          List<String> shuffled = new ArrayList<>(people);
          Collections.shuffle(shuffled, random);
          Sync sync = writing("room" + room, List.of(reward(number, shuffled)));
          round.add(store.sync(sync));
          round.add(other.progress().sync(sync));
          round.add(other.progress().patch(GAME, "p0", List.of(json("{'r" + room + "':1}"))));
        }
        round.forEach(CompletableFuture::join);
      }
    }

    for (String person : people) {
      assertThat(profile(person).number("coins", 0)).isEqualTo(20);
      assertThat(wins(person)).isEqualTo(20);
    }
    assertThat(profile("p0").size()).isEqualTo(5);
  }

  @Test
  void aSyncOrASignInThatChangesNothingWritesNothing() throws Exception {
    Sync sync =
        new Sync(
            GAME,
            "room",
            1,
            List.of(reward(1, List.of("ann"))),
            Map.of("ann", ASK, "bo", RELEASE),
            Map.of());
    store.sync(sync).join();
    Object before = writeMark();

    store.sync(sync).join();
    assertThat(lease("other", 1, "ann", TAKE_IF_FREE)).isFalse();
    store.adopt(GAME, "bo", "user-bo").join();
    patch("ann", "{'coins':1}");

    assertThat(writeMark()).isEqualTo(before);
    patch("ann", "{'coins':2}");
    assertThat(writeMark()).isNotEqualTo(before);
  }

  @Test
  void aLeaseIsOneRoomsUntilItIsReleasedOrSeized() throws SQLException {
    assertThat(lease("a", 1, "ann", TAKE_IF_FREE)).isTrue();
    assertThat(lease("b", 9, "ann", ASK)).isFalse();
    assertThat(lease("b", 9, "ann", RELEASE)).isFalse();
    assertThat(write("a", reward(1, List.of("ann", "bo"))).held()).containsExactly("ann");

    assertThat(lease("a", 1, "ann", RELEASE)).isFalse();
    assertThat(lease("b", 9, "ann", ASK)).isTrue();
    assertThat(lease("a", 1, "ann", SEIZE)).as("only just taken").isFalse();
    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.update(connection, "UPDATE roomhub_leases SET taken_at = taken_at - 6000");
    }
    assertThat(lease("a", 1, "ann", SEIZE)).isTrue();
    assertThat(lease("b", 9, "ann", TAKE_IF_FREE)).isFalse();
    Sync elsewhere = new Sync("tag", "c", 1, List.of(), Map.of("ann", TAKE_IF_FREE), Map.of());
    assertThat(store.sync(elsewhere).join().held()).containsExactly("ann");
  }

  @Test
  void aRoomsFormerNodeCanNeitherReleaseNorTakeItsLease() {
    lease("a", 1, "ann", TAKE_IF_FREE);
    assertThat(lease("a", 2, "ann", TAKE_IF_FREE)).isTrue();

    assertThat(lease("a", 1, "ann", SEIZE)).isFalse();
    lease("a", 1, "ann", RELEASE);

    assertThat(lease("b", 1, "ann", TAKE_IF_FREE)).isFalse();
    lease("a", 2, "ann", RELEASE);
    assertThat(lease("b", 1, "ann", TAKE_IF_FREE)).isTrue();
  }

  @Test
  void ofRoomsThatAskAtOnceOneGetsTheLease() {
    List<CompletableFuture<Sync.Answer>> answers =
        IntStream.range(0, 12)
            .mapToObj(
                i ->
                    store.sync(new Sync(GAME, "r" + i, 1, List.of(), Map.of("ann", ASK), Map.of())))
            .toList();

    assertThat(answers.stream().flatMap(answer -> answer.join().held().stream())).hasSize(1);
  }

  @Test
  void onlyTheHolderHearsThatALeaseIsWantedAndUntilItsWatchEnds() {
    List<String> heardByA = new CopyOnWriteArrayList<>();
    List<String> heardByB = new CopyOnWriteArrayList<>();
    List<String> heardByEnded = new CopyOnWriteArrayList<>();
    store.watch("a", heardByEnded::add).run();
    store.watch("a", heardByA::add);
    store.watch("b", heardByB::add);
    lease("a", 1, "ann", TAKE_IF_FREE);
    lease("a", 1, "bo", TAKE_IF_FREE);
    lease("b", 1, "bo", TAKE_IF_FREE);

    await().atMost(SOON).until(() -> !lease("b", 1, "ann", ASK) && heardByA.size() >= 3);

    assertThat(heardByA).containsOnly("ann");
    assertThat(heardByB).isEmpty();
    assertThat(heardByEnded).isEmpty();
  }

  @Test
  void readsGoOnWhileWritersWait() throws SQLException {
    write("room", reward(1, List.of("ann")));
    List<CompletableFuture<?>> waiting = new ArrayList<>();
    try (Connection other = DriverManager.getConnection(url)) {
      blockWriters(other);
      for (int i = 0; i < 8; i++) {
        waiting.add(store.sync(writing("r" + i, List.of(reward(1, List.of("ann"))))));
        waiting.add(store.patch(GAME, "p" + i, List.of(json("{'a':1}"))));
      }

      assertThat(profile("ann")).isEqualTo(json("{'coins':1}"));
      assertThat(wins("ann")).isEqualTo(1);
      store.adopt(GAME, "bo", "user-bo").join();
      assertThat(waiting).noneMatch(CompletableFuture::isDone);
    }
  }

  @Test
  void rowsOfRoomsLongGoneAreRemovedAndThoseOfLastWeekStay() throws SQLException {
    Map<String, Integer> daysAgo = Map.of("old", 31, "recent", 7);
    try (Connection connection = DriverManager.getConnection(url)) {
      for (String room : daysAgo.keySet()) {
        write(room, reward(1, List.of(room)));
        lease(room, 1, room, TAKE_IF_FREE);
        long age = Duration.ofDays(daysAgo.get(room)).toMillis();
        String journal = "UPDATE roomhub_journals SET written_at = written_at - ? WHERE room = ?";
        String lease = "UPDATE roomhub_leases SET taken_at = taken_at - ? WHERE room = ?";
        Sql.update(connection, journal, age, room);
        Sql.update(connection, lease, age, room);
      }
    }
    reopen(Long.MAX_VALUE);

    write("any");
    reopen(Long.MAX_VALUE);

    assertThat(write("old").applied()).isZero();
    assertThat(lease("any", 1, "old", TAKE_IF_FREE)).isTrue();
    assertThat(write("recent").applied()).isEqualTo(1);
    assertThat(lease("any", 1, "recent", TAKE_IF_FREE)).isFalse();
    assertThat(profile("old")).isEqualTo(json("{'coins':1}"));
  }

  @Test
  void aFirstSignInMovesAllOfOneNamespaceAndEndsOlderClaims() throws SQLException {
    Saves saves = storage.saves();
    Saves.Key guests = new Saves.Key(GAME, "main", "ann");
    Saves.Key users = new Saves.Key(GAME, "main", "user-ann");
    long guestsClaim = save(guests, "1");
    save(new Saves.Key(GAME, "hard", "ann"), "22");
    save(new Saves.Key("tag", "main", "ann"), "333");
    saves.claim(users).join();
    long usersClaim = saves.claim(users).join().number();
    write("room", reward(1, List.of("ann")));
    lease("a", 1, "ann", TAKE_IF_FREE);
    lease("b", 1, "user-ann", TAKE_IF_FREE);
    List<String> wanted = new CopyOnWriteArrayList<>();
    store.watch("a", wanted::add);
    store.watch("b", wanted::add);
    long usedBefore = used();

    store.adopt(GAME, "ann", "user-ann").join();

    await().atMost(SOON).until(() -> wanted.containsAll(List.of("ann", "user-ann")));
    assertThat(profile("user-ann")).isEqualTo(json("{'coins':1}"));
    assertThat(profile("ann")).isEqualTo(ObjectValue.EMPTY);
    assertThat(List.of(wins("user-ann"), wins("ann"))).containsExactly(1.0, 0.0);
    assertThat(saves.write(guests, guestsClaim, 1, "9", "7").join()).isEqualTo(SUPERSEDED);
    assertThat(saves.write(users, usersClaim, 1, "9", "7").join()).isEqualTo(SUPERSEDED);
    assertThat(saves.claim(guests).join()).isEqualTo(new Saves.Claim(guestsClaim + 2, null));
    assertThat(saves.claim(users).join())
        .isEqualTo(new Saves.Claim(usersClaim + 2, new Saves.Saved("1", "7")));
    assertThat(saves.claim(new Saves.Key(GAME, "hard", "user-ann")).join().saved().json())
        .isEqualTo("22");
    assertThat(saves.peek(new Saves.Key("tag", "main", "ann")).join()).isPresent();
    assertThat(used()).as("one new row").isEqualTo(usedBefore + 512);
  }

  @Test
  void aUserWhoHasAProfileASaveOrARowTakesNothing() {
    patch("ann", "{'coins':3}");
    patch("user-profile", "{'a':1}");
    save(new Saves.Key(GAME, "other", "user-save"), "1");
    write("room", new Entry(1, List.of(), List.of(win("user-row"))));

    for (String user : List.of("user-profile", "user-save", "user-row")) {
      store.adopt(GAME, "ann", user).join();
    }

    assertThat(profile("ann")).isEqualTo(json("{'coins':3}"));
  }

  @Test
  void ofSignInsAtOnceEachGuestGoesWholeToOneUser() {
    List<String> guests = List.of("g0", "g1", "g2");
    List<String> users = List.of("user-0", "user-1", "user-2");
    for (String guest : guests) {
      patch(guest, "{'from':'" + guest + "'}");
      save(new Saves.Key(GAME, "main", guest), guest);
    }
    try (Storage other = Storage.open(url, Long.MAX_VALUE)) {
      List<CompletableFuture<?>> moves = new ArrayList<>();
      for (String guest : guests) {
        for (String user : users) {
          moves.add(store.adopt(GAME, guest, user));
          moves.add(other.progress().adopt(GAME, guest, user));
        }
      }
      moves.forEach(CompletableFuture::join);
    }

    List<String> from = users.stream().map(user -> profile(user).text("from")).toList();
    assertThat(from).containsExactlyInAnyOrderElementsOf(guests);
    assertThat(users)
        .map(user -> storage.saves().claim(new Saves.Key(GAME, "main", user)).join().saved().json())
        .isEqualTo(from);
  }

  @Test
  void aSignInThatFailsHalfwayMovesNothing() throws SQLException {
    Saves.Key guests = new Saves.Key(GAME, "main", "ann");
    save(guests, "1");
    patch("ann", "{'coins':3}");
    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.update(connection, "DROP TABLE roomhub_usage");
    }

    assertThatThrownBy(store.adopt(GAME, "ann", "user-ann")::join)
        .hasCauseInstanceOf(DatabaseException.class);

    assertThat(profile("ann")).isEqualTo(json("{'coins':3}"));
    assertThat(storage.saves().peek(guests).join()).isPresent();
  }

  @Test
  void theFirstSchemaKeepsItsSavesAndItsReleaseStillStartsAfterwards(@TempDir Path folder)
      throws Exception {
    url = emptyDatabase();
    Flyway released = releasedFlyway(folder);
    assertThat(released.migrate().migrationsExecuted).isEqualTo(1);
    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.update(
          connection,
          "INSERT INTO roomhub_saves VALUES ('cave', 'main', 'ann', 4, 2, '1', '[7]', 3)");
      Sql.update(connection, "UPDATE roomhub_usage SET bytes = 515");
    }

    reopen(Long.MAX_VALUE);

    patch("ann", "{'a':1}");
    assertThat(used()).isEqualTo(515 + 519);
    assertThat(storage.saves().claim(new Saves.Key(GAME, "main", "ann")).join())
        .isEqualTo(new Saves.Claim(5, new Saves.Saved("[7]", "1")));
    assertThat(releasedFlyway(folder).migrate().migrationsExecuted).isZero();
  }

  /** As 0.1.0 sets it up, with the one migration that it has. */
  private Flyway releasedFlyway(Path folder) throws IOException {
    try (InputStream first = Storage.class.getResourceAsStream("schema/V1__saves.sql")) {
      Files.write(folder.resolve("V1__saves.sql"), first.readAllBytes());
    }
    return Flyway.configure()
        .dataSource(url, null, null)
        .locations("filesystem:" + folder)
        .failOnMissingLocations(true)
        .table("roomhub_schema")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load();
  }
}
