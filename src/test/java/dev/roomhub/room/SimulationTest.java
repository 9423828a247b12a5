package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code -Dseed=N} replays one run; {@code -Druns=N} tries more than the usual 40 of each kind. */
class SimulationTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "on a lone node     | false | 20 | \"\"",
        "in a cluster       | true  | 20 | \"\"",
        "at 60 frames       | true  | 60 | \"\"",
        "with bots          | true  | 20 | , 'bots': 8, 'teams': 2",
        "a drop-in room     | true  | 20 | , 'dropIn': true",
        "an open world      | true  | 20 | , 'dropIn': true, 'view': 60"
      })
  void whatPagesWereToldHolds(String kind, boolean durable, int framesASecond, String options) {
    long first = Long.getLong("seed", 1);
    long runs = Long.getLong("runs", Long.getLong("seed") == null ? 40 : 1);
    Map<String, Long> seen = new TreeMap<>();
    for (long seed = first; seed < first + runs; seed++) {
      var settings = new RoomSettings(0, 0, 0, durable);
      try {
        new Simulation(seed, settings, ", 'rate': " + framesASecond + options, seen).run();
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("Replay with -Dtest=SimulationTest -Dseed=" + seed, failure);
      }
    }
    for (String what :
        List.of(
            "accepted actions",
            "contested removals",
            "acknowledged saves",
            "departures",
            "host moves",
            "moves between nodes")) {
      assertThat(seen.getOrDefault(what, 0L))
          .as("%s: %s", kind, what)
          .isGreaterThanOrEqualTo(5 * (runs - 1));
    }
  }
}
