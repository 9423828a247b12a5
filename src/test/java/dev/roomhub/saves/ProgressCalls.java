package dev.roomhub.saves;

import static dev.roomhub.saves.Saves.Outcome.WRITTEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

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
import dev.roomhub.saves.database.Sql;
import dev.roomhub.state.ObjectValue;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The words in which the parts of {@link ProgressContract} talk to a database. */
interface ProgressCalls {
  String GAME = "cave";
  Duration SOON = Duration.ofSeconds(30);
  Board WINS = new Board("wins", Board.Keep.SUM, Board.Reset.NEVER);

  String url();

  Storage storage();

  void reopen(long maxBytes);

  /** Keeps every writer waiting until the connection closes. */
  void blockWriters(Connection connection) throws SQLException;

  /** Differs after anything has been written to disk. */
  Object writeMark() throws Exception;

  default ProgressStore store() {
    return storage().progress();
  }

  static ObjectValue json(String text) {
    return (ObjectValue) Json.toValue(Json.parse(text.replace('\'', '"')));
  }

  default int patch(String person, String... patches) {
    return store().patch(GAME, person, Stream.of(patches).map(ProgressCalls::json).toList()).join();
  }

  default ObjectValue profile(String person) {
    return store().profile(GAME, person).join();
  }

  static ProfileChange change(String person, String seen, String after) {
    return new ProfileChange(
        person,
        MergePatch.between(json(after), json(seen)),
        MergePatch.between(json(seen), json(after)),
        false);
  }

  static Score win(String person) {
    return new Score(WINS, person, "A name", 1, 0);
  }

  /** A coin and a win for each. */
  static Entry reward(long number, List<String> persons) {
    return new Entry(
        number,
        persons.stream().map(person -> change(person, "{}", "{'coins':1}")).toList(),
        persons.stream().map(ProgressCalls::win).toList());
  }

  static Sync writing(String room, List<Entry> entries) {
    return new Sync(GAME, room, 1, entries, Map.of(), Map.of());
  }

  default Sync.Answer write(String room, Entry... entries) {
    return store().sync(writing(room, List.of(entries))).join();
  }

  /** Whether the room then holds it. */
  default boolean lease(String room, long epoch, String person, Sync.Lease wish) {
    Sync sync = new Sync(GAME, room, epoch, List.of(), Map.of(person, wish), Map.of());
    return store().sync(sync).join().held().contains(person);
  }

  default double wins(String person) {
    BoardView.Row row =
        store().board(new BoardQuery(GAME, "wins", person, 1, false, false, 0)).join().me();
    return row == null ? 0 : row.value();
  }

  default long number(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url())) {
      return Sql.number(connection, sql);
    }
  }

  default long used() throws SQLException {
    return number("SELECT bytes FROM roomhub_usage");
  }

  default long save(Saves.Key key, String json) {
    long claim = storage().saves().claim(key).join().number();
    assertThat(storage().saves().write(key, claim, 1, json, "7").join()).isEqualTo(WRITTEN);
    return claim;
  }

  static void assertRefused(Runnable write, NotStored.Reason reason) {
    assertThatThrownBy(write::run)
        .cause()
        .isInstanceOfSatisfying(NotStored.class, why -> assertThat(why.reason()).isEqualTo(reason));
  }
}
