package dev.roomhub.cluster.owner;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RollCallsTest {
  private final RollCalls calls = new RollCalls();

  private long callsIn(int sweeps, int nodes, int term) {
    Set<String> ids = IntStream.range(0, nodes).mapToObj(i -> "node " + i).collect(toSet());
    return IntStream.range(0, sweeps).filter(i -> calls.isDue(ids, term)).count();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7, 30})
  void allNodesTogetherMakeOneInASweep(int nodes) {
    callsIn(3, nodes, 0);

    assertThat(nodes * callsIn(210, nodes, 0)).isEqualTo(210);
  }

  @Test
  void eachSweepHasOneAfterTheNodesOrTheTermChangeOrWhenOneIsRepeated() {
    callsIn(10, 30, 0);

    assertThat(callsIn(3, 29, 0)).isEqualTo(3);
    assertThat(callsIn(3, 29, 0)).isZero();
    assertThat(callsIn(3, 29, 1)).isEqualTo(3);
    calls.repeat();
    assertThat(callsIn(1, 29, 1)).isOne();
    assertThat(callsIn(3, 29, 1)).isZero();
  }
}
