package dev.roomhub.gateway;

import static dev.roomhub.gateway.PageSocket.State.BROWSING;
import static dev.roomhub.gateway.PageSocket.State.JOINED;
import static dev.roomhub.gateway.PageSocket.State.JOINING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.protocol.CloseCode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SocketDeadlinesTest {
  private final SocketDeadlines deadlines = new SocketDeadlines(0);

  @Test
  void silenceCountsOnlyWhileTheHubListens() {
    deadlines.extend(3_000);

    assertThat(deadlines.missed(JOINED, 13_000)).isNull();
    assertThat(deadlines.missed(JOINED, 13_001).code()).isEqualTo(CloseCode.SILENT);
  }

  @Test
  void signsOfLifeKeepOnlyASocketThatHasARoom() {
    deadlines.heard(1_000);
    deadlines.asked();
    deadlines.heard(20_000);

    assertThat(deadlines.missed(BROWSING, 20_000).code()).isEqualTo(CloseCode.SILENT);
    assertThat(deadlines.missed(JOINING, 21_000)).isNull();
    assertThat(deadlines.missed(JOINING, 21_001).code()).isEqualTo(CloseCode.BUSY);
    assertThat(deadlines.missed(JOINED, 21_001)).isNull();
  }

  @Test
  void eachSilenceGetsOnePingWhichIsNoKeepAlive() {
    List<Long> pings = new ArrayList<>();
    for (long now : new long[] {5_000, 6_000, 7_000}) {
      deadlines.pingIfDue(
          now,
          () -> {
            pings.add(now);
            deadlines.spoke(now);
          });
    }
    assertThat(deadlines.owesKeepAlive(6_001)).isTrue();

    deadlines.heard(7_000);
    deadlines.pingIfDue(13_000, () -> pings.add(13_000L));

    assertThat(pings).containsExactly(6_000L, 13_000L);
  }
}
