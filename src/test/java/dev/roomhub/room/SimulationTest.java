package dev.roomhub.room;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code -Dseed=N} replays one run; {@code -Druns=N} tries more than the usual 60. */
class SimulationTest {
  @ParameterizedTest(name = "nodes die: {0}")
  @ValueSource(booleans = {false, true})
  void copiesConvergeAndEachActionCountsOnce(boolean nodesDie) {
    long first = Long.getLong("seed", 1);
    long runs = Long.getLong("runs", Long.getLong("seed") == null ? 60 : 1);
    long accepted = 0;
    for (long seed = first; seed < first + runs; seed++) {
      try {
        accepted += new Simulation(seed, nodesDie).run();
      } catch (AssertionError | RuntimeException failure) {
        throw new AssertionError("Replay with -Dtest=SimulationTest -Dseed=" + seed, failure);
      }
    }
    assertThat(accepted).as("accepted actions").isGreaterThan(20 * (runs - 1));
  }
}
