package dev.roomhub.cluster.directory;

import static dev.roomhub.cluster.directory.Directory.Intent.CREATE;
import static dev.roomhub.cluster.directory.Directory.Intent.LOOK;
import static dev.roomhub.cluster.directory.Directory.Intent.RESTORE;
import static dev.roomhub.cluster.directory.Directory.Intent.RESTORE_OR_CREATE;
import static dev.roomhub.cluster.directory.RoomEntry.NOBODY;
import static dev.roomhub.cluster.directory.RoomEntry.NO_SNAPSHOT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.roomhub.cluster.directory.Directory.ClaimResult;
import dev.roomhub.cluster.directory.Directory.Intent;
import dev.roomhub.cluster.directory.Directory.Outcome;
import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.cluster.member.HazelcastSetup;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The rules of ownership, as a real Hazelcast member applies them. */
class DirectoryTest {
  private static final String CODE = "ROOM";
  private static final byte[] STATE = {1, 2, 3};
  private static HazelcastInstance hazelcast;

  private final IMap<String, byte[]> entries = hazelcast.getMap("roomhub.rooms");
  private long clusterTime = 1000;
  private RoomEntry first;

  @BeforeAll
  static void start() {
    hazelcast =
        HazelcastSetup.start(new ClusterSettings(false, List.of(), "", 0, 0, 1, null, Path.of("")));
  }

  @AfterAll
  static void stop() {
    hazelcast.shutdown();
  }

  @BeforeEach
  void nodeACreatesARoom() {
    entries.clear();
    first = claim("a", CREATE).entry();
    assertThat(write("a", first, "a", 10, STATE)).isTrue();
  }

  private ClaimResult claim(String node, Intent intent, String... othersAlive) {
    clusterTime += 1000;
    return ClaimResult.decode(
        entries.executeOnKey(CODE, new EntryChange.Claim(node, othersAlive, intent, clusterTime)));
  }

  private boolean write(String writer, RoomEntry held, String owner, double clock, byte[] state) {
    RoomEntry next = new RoomEntry(owner, held.born(), held.epoch(), clock, held.origin(), state);
    return entries.executeOnKey(CODE, new EntryChange.Write(writer, next));
  }

  @Test
  void aLivingOwnerKeepsItsRoom() {
    ClaimResult found = claim("b", RESTORE_OR_CREATE, "a");

    assertThat(found.outcome()).isEqualTo(Outcome.ELSEWHERE);
    assertThat(found.entry().node()).isEqualTo("a");
  }

  @Test
  void aSurvivorTakesOverAndTheOldOwnerIsFencedOff() {
    assertThat(claim("b", LOOK).outcome()).isEqualTo(Outcome.UNCLAIMED);
    assertThat(claim("b", CREATE).outcome()).isEqualTo(Outcome.UNCLAIMED);

    ClaimResult found = claim("b", RESTORE);

    assertThat(found.outcome()).isEqualTo(Outcome.TAKEN_OVER);
    assertThat(found.entry().snapshot()).isEqualTo(STATE);
    assertThat(found.entry().clockAt(clusterTime)).isEqualTo(3000);
    assertThat(write("a", first, "a", 99, STATE)).isFalse();
    assertThat(write("a", first, NOBODY, 99, NO_SNAPSHOT)).isFalse();
  }

  @Test
  void aNodeThatWillNotRestoreItsOwnLeftoverGivesItUp() {
    assertThat(claim("a", LOOK).outcome()).isEqualTo(Outcome.UNCLAIMED);

    assertThat(claim("b", RESTORE, "a").entry().snapshot()).isEqualTo(STATE);
  }

  @Test
  void aReleaseCanBeRepeatedAndOutlastsALateCheckpoint() {
    assertThat(write("a", first, NOBODY, 30, new byte[] {9})).isTrue();
    assertThat(write("a", first, NOBODY, 30, new byte[] {9})).isTrue();
    assertThat(write("a", first, "a", 20, STATE)).isFalse();

    ClaimResult found = claim("b", RESTORE, "a");

    assertThat(found.outcome()).isEqualTo(Outcome.HANDED_OVER);
    assertThat(found.entry().snapshot()).containsExactly(9);
  }

  @Test
  void aRepeatedClaimComesOutAsTheFirstDid() {
    write("a", first, NOBODY, 30, STATE);

    assertThat(claim("b", RESTORE).outcome()).isEqualTo(Outcome.HANDED_OVER);
    assertThat(claim("b", RESTORE).outcome()).isEqualTo(Outcome.HANDED_OVER);
    assertThat(claim("c", RESTORE).outcome()).isEqualTo(Outcome.TAKEN_OVER);
    assertThat(claim("c", RESTORE).outcome()).isEqualTo(Outcome.TAKEN_OVER);
  }

  @Test
  void anOlderCheckpointNeverReplacesANewerOne() {
    write("a", first, "a", 5, new byte[] {9});

    assertThat(claim("b", RESTORE).entry().snapshot()).isEqualTo(STATE);
  }

  private boolean refresh(RoomEntry held, double clock, byte[] state) {
    Refresh refresh = new Refresh();
    refresh.add(CODE, new RoomEntry(held.node(), held.born(), held.epoch(), clock, 0, state));
    return entries.executeOnKeys(Set.of(CODE), refresh).containsKey(CODE);
  }

  @Test
  void theNewestRoutineCheckpointCounts() {
    assertThat(refresh(first, 30, new byte[] {9})).isTrue();
    assertThat(refresh(first, 20, STATE)).isTrue();
    assertThat(write("a", first, "a", 25, STATE)).isTrue();

    assertThat(claim("b", RESTORE).entry().snapshot()).containsExactly(9);
  }

  @Test
  void aLateRoutineCheckpointUndoesNoReleaseClaimOrEnd() {
    write("a", first, NOBODY, 20, STATE);
    assertThat(refresh(first, 99, new byte[] {9})).isFalse();

    assertThat(claim("a", RESTORE).entry().snapshot()).isEqualTo(STATE);
    assertThat(refresh(first, 99, new byte[] {9})).isFalse();

    entries.clear();
    assertThat(refresh(first, 99, new byte[] {9})).isFalse();
    assertThat(entries.size()).isZero();
  }

  @Test
  void theEndOfARoomThatNeverMovedIsKeptJustForItsLateCheckpoints() {
    write("a", first, NOBODY, 20, NO_SNAPSHOT);

    assertThat(write("a", first, "a", 15, STATE)).isFalse();
    assertThat(claim("b", RESTORE).outcome()).isEqualTo(Outcome.MISSING);
    assertThat(entries.getEntryView(CODE).getTtl()).isEqualTo(EntryChange.OUTLAST_CHECKPOINTS_MS);
  }

  @Test
  void aWokenOwnerBringsNoEndedRoomBackAndSparesANewOne() {
    write("b", claim("b", RESTORE).entry(), NOBODY, 20, NO_SNAPSHOT);
    assertThat(entries.getEntryView(CODE).getTtl()).isEqualTo(EntryChange.REMEMBER_END_MS);
    assertThat(write("a", first, NOBODY, 15, STATE)).isFalse();

    assertThat(claim("c", RESTORE_OR_CREATE).outcome()).isEqualTo(Outcome.CREATED);
    assertThat(entries.getEntryView(CODE).getTtl()).isEqualTo(Long.MAX_VALUE);
    assertThat(write("a", first, NOBODY, 15, STATE)).isFalse();
  }

  @Test
  void anOwnerWritesALostEntryAgain() {
    entries.clear();

    assertThat(write("a", first, "a", 20, STATE)).isTrue();
    assertThat(claim("b", LOOK, "a").outcome()).isEqualTo(Outcome.ELSEWHERE);
  }

  @Test
  void anEntryOfAnotherFormatIsLeftAlone() {
    entries.set(CODE, new byte[] {2});

    assertThatThrownBy(() -> claim("b", RESTORE_OR_CREATE)).hasMessageContaining("format 2");
    assertThat(entries.get(CODE)).containsExactly(2);
  }
}
