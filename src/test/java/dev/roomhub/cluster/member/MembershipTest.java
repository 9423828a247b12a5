package dev.roomhub.cluster.member;

import static dev.roomhub.cluster.member.Membership.State.ACTIVE;
import static dev.roomhub.cluster.member.Membership.State.MERGING;
import static dev.roomhub.cluster.member.Membership.State.NO_QUORUM;
import static dev.roomhub.cluster.member.Membership.State.UNCONFIRMED;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** Node "a" of three, of which two are a quorum. */
class MembershipTest {
  private static final Map<String, String> ALL = Map.of("a", "a:1", "b", "b:1", "c", "c:1");
  private static final Map<String, String> TWO = Map.of("a", "a:1", "b", "b:1");
  private static final Map<String, String> ALONE = Map.of("a", "a:1");

  // The clock wraps round during each test, as System.nanoTime may.
  private long now = Long.MAX_VALUE - 10_000_000;
  private int probes;
  private final Membership membership = nodeAmong(ALL, true);
  private final int firstTerm = membership.term();

  private Membership nodeAmong(Map<String, String> nodes, boolean clustered) {
    var settings = new ClusterSettings(clustered, List.of(), "", 0, 0, 2, null, Path.of(""));
    return new Membership("a", nodes, settings, () -> 0, now);
  }

  private void pass(long ms) {
    now += TimeUnit.MILLISECONDS.toNanos(ms);
  }

  private boolean lookAfter(long ms, Map<String, String> seen) {
    pass(ms);
    return membership.observe(seen, now, () -> probes++);
  }

  private boolean firstRoomsRun() {
    return membership.holds(firstTerm, now);
  }

  @Test
  void roomsRunOnWhileAQuorumRemains() {
    assertThat(lookAfter(50, ALL)).isFalse();
    assertThat(lookAfter(50, TWO)).isTrue();

    assertThat(membership.nodes()).isEqualTo(TWO);
    assertThat(membership.state()).isEqualTo(ACTIVE);
    assertThat(firstRoomsRun()).isTrue();
  }

  @Test
  void roomsFromBeforeALostQuorumNeverRunAgain() {
    lookAfter(50, ALONE);
    assertThat(membership.state()).isEqualTo(NO_QUORUM);
    assertThat(firstRoomsRun()).isFalse();

    lookAfter(50, TWO);
    assertThat(membership.state()).isEqualTo(ACTIVE);
    assertThat(firstRoomsRun()).isFalse();
    assertThat(membership.holds(membership.term(), now)).isTrue();
  }

  @Test
  void aNodeThatStartsAloneWaitsForItsQuorum() {
    assertThat(nodeAmong(ALONE, true).state()).isEqualTo(NO_QUORUM);
  }

  @Test
  void aSlowStartAndAShortPauseChangeNothing() {
    pass(15_000);
    membership.watchBegins(now);

    assertThat(lookAfter(1_899, ALL)).isFalse();
    assertThat(firstRoomsRun()).isTrue();
    assertThat(probes).isZero();
  }

  @Test
  void aRoomThatWakesBeforeTheWatchSeesThePauseItself() {
    pass(1_900);
    membership.heard("b", now);

    assertThat(membership.state()).isEqualTo(ACTIVE);
    assertThat(firstRoomsRun()).isFalse();
    assertThat(membership.hearsQuorum(now)).isFalse();
  }

  @Test
  void eachPauseEndsTheTermAndNeedsItsOwnConfirmation() {
    assertThat(lookAfter(1_900, ALL)).isTrue();
    lookAfter(5_000, ALL);
    assertThat(probes).isEqualTo(2);

    membership.confirm();
    lookAfter(50, ALL);
    assertThat(membership.state()).isEqualTo(UNCONFIRMED);

    membership.confirm();
    lookAfter(50, ALL);
    assertThat(membership.state()).isEqualTo(ACTIVE);
    assertThat(firstRoomsRun()).isFalse();
  }

  @Test
  void aMergeStopsRoomsAtOnceAndIsOverAtTheNextLook() {
    membership.setMerging(true);
    assertThat(firstRoomsRun()).isFalse();
    lookAfter(50, ALONE);
    membership.setMerging(false);
    assertThat(membership.state()).isEqualTo(MERGING);

    lookAfter(50, ALL);
    assertThat(membership.state()).isEqualTo(ACTIVE);
    assertThat(firstRoomsRun()).isFalse();
  }

  @Test
  void aWriteIsBelievedOnlyWhileEnoughPeersAreHeard() {
    assertThat(membership.hearsQuorum(now)).isFalse();

    membership.heard("b", now);
    lookAfter(1_499, ALL);
    assertThat(membership.hearsQuorum(now)).isTrue();

    lookAfter(1, ALL);
    assertThat(membership.hearsQuorum(now)).isFalse();
    assertThat(firstRoomsRun()).isTrue();
  }

  @Test
  void hearingDoesNotCountForARemovedPeerOrDuringAMerge() {
    membership.heard("c", now);
    lookAfter(50, TWO);
    assertThat(membership.hearsQuorum(now)).isFalse();

    membership.heard("b", now);
    membership.setMerging(true);
    assertThat(membership.hearsQuorum(now)).isFalse();
  }

  @Test
  void aLoneNodeRunsThroughAnyPauseUntilItEndsTheTerm() {
    Membership lone = nodeAmong(ALONE, false);
    int term = lone.term();

    pass(60_000);
    assertThat(lone.holds(term, now)).isTrue();
    assertThat(lone.hearsQuorum(now)).isTrue();

    lone.endTerm();
    assertThat(lone.holds(term, now)).isFalse();
  }
}
