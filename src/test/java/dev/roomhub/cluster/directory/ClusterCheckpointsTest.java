package dev.roomhub.cluster.directory;

import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.IndeterminateOperationStateException;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.map.IMap;
import com.hazelcast.map.impl.MapService;
import com.hazelcast.map.impl.record.Record;
import com.hazelcast.spi.impl.NodeEngine;
import com.sun.management.ThreadMXBean;
import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.cluster.member.HazelcastSetup;
import dev.roomhub.cluster.member.MembershipWatch;
import dev.roomhub.protocol.control.RoomCodes;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Two real members, so that each entry has a backup. */
class ClusterCheckpointsTest {
  private static final List<HazelcastInstance> members = new ArrayList<>();
  private static final List<Directory> directories = new ArrayList<>();
  private static Vertx vertx;
  private static Context context;

  private final IMap<String, byte[]> entries = members.get(0).getMap("roomhub.rooms");
  private final Directory directory = directories.get(0);
  private final CheckpointStore store = new ClusterCheckpoints(members.get(0), directory);

  @BeforeAll
  static void start() {
    vertx = Vertx.vertx();
    context = vertx.getOrCreateContext();
    for (int i = 0; i < 2; i++) {
      List<String> others =
          members.stream()
              .map(m -> "127.0.0.1:" + m.getCluster().getLocalMember().getAddress().getPort())
              .toList();
      members.add(
          HazelcastSetup.start(
              new ClusterSettings(true, others, "127.0.0.1", 0, 0, 2, null, Path.of(""))));
    }
    soon().until(() -> members.stream().allMatch(m -> m.getCluster().getMembers().size() == 2));
    assertThat(members.get(0).getMap("roomhub.rooms").size()).isZero();
    soon().until(() -> members.get(0).getPartitionService().isClusterSafe());
    // As a lone node's, which need no word from their peers over a bus.
    var lone = new ClusterSettings(false, List.of(), "", 0, 0, 1, null, Path.of(""));
    members.forEach(
        m -> directories.add(new Directory(m, new MembershipWatch(m, lone).membership())));
  }

  @AfterAll
  static void stop() {
    members.forEach(member -> member.getLifecycleService().terminate());
    vertx.close().await();
  }

  @BeforeEach
  void empty() {
    entries.clear();
  }

  private static NodeEngine engineOf(HazelcastInstance member) {
    return ((HazelcastInstanceProxy) member).getOriginal().node.getNodeEngine();
  }

  /** One member's copy of an entry, whether that is the backup or not. */
  private Record<Object> recordOn(HazelcastInstance member, String code) {
    NodeEngine engine = engineOf(member);
    MapService maps = engine.getService(MapService.SERVICE_NAME);
    var records =
        maps.getMapServiceContext().getRecordStore(directory.partitionOf(code), "roomhub.rooms");
    @SuppressWarnings("unchecked")
    Record<Object> record = (Record<Object>) records.getStorage().get(engine.toData(code));
    return record;
  }

  private RoomEntry copyOn(HazelcastInstance member, String code) {
    return RoomEntry.decode(engineOf(member).toObject(recordOn(member, code).getValue()));
  }

  private List<String> codesOf(int partition, int count) {
    return IntStream.iterate(0, i -> i + 1)
        .mapToObj(i -> "R" + i)
        .filter(code -> directory.partitionOf(code) == partition)
        .limit(count)
        .toList();
  }

  /** A node never claims a room that it runs, so a second claim is as another node's takeover. */
  private Deltas.Series claim(String code) {
    return new Deltas.Series(
        directory.claim(code, Directory.Intent.RESTORE_OR_CREATE, context).await().entry());
  }

  private Future<Set<String>> write(Map<String, EntryDelta> deltas) {
    return store.write(directory.partitionOf(deltas.keySet().iterator().next()), deltas, context);
  }

  /** A write on its way, with either a delta or a whole entry. */
  private record Write(String code, Deltas.Series of, RoomEntry head, EntryDelta delta) {}

  /** The seed is also the partition, so both members get to keep the entries. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4, 5, 6})
  void whateverIsLostRepeatedOrLateAnAnsweredWriteIsOnBothNodes(int seed) {
    Random random = new Random(seed);
    List<String> codes = codesOf(seed, 3);
    Map<String, Deltas.Series> owners = new HashMap<>();
    Map<String, RoomEntry> known = new HashMap<>();
    List<Write> past = new ArrayList<>();
    int deltasTaken = 0;
    for (int step = 0; step < 120; step++) {
      Map<String, Write> writes = new HashMap<>();
      for (String code : codes) {
        if (step == 0 || random.nextInt(25) == 0) {
          owners.put(code, claim(code));
        }
        Deltas.Series series = owners.get(code);
        EntryDelta delta = series.isEmpty() || random.nextInt(4) == 0 ? null : series.delta();
        Write next = new Write(code, series, delta == null ? series.whole() : delta.head(), delta);
        past.add(next);
        int fate = random.nextInt(10);
        // Lost for now; or an earlier one comes in its place; or it arrives.
        Write sent =
            fate == 0
                ? null
                : fate == 1
                    ? past.get(past.size() - 1 - random.nextInt(Math.min(20, past.size())))
                    : next;
        if (sent != null) {
          writes.put(sent.code, sent);
        }
      }
      Map<String, EntryDelta> deltas = new HashMap<>();
      List<Write> answered = new ArrayList<>();
      for (Write write : writes.values()) {
        if (write.delta != null) {
          deltas.put(write.code, write.delta);
        } else if (store.write(write.code, write.head, context).await()) {
          answered.add(write);
        }
      }
      Set<String> taken = deltas.isEmpty() ? Set.of() : write(deltas).await();
      taken.forEach(code -> answered.add(writes.get(code)));
      deltasTaken += taken.size();

      for (Write write : answered) {
        assertThat(write.of).as("a former owner is fenced off").isSameAs(owners.get(write.code));
        assertThat(write.head.isNewerThan(copyOn(members.get(0), write.code))).isFalse();
      }
      for (String code : codes) {
        RoomEntry entry = copyOn(members.get(0), code);
        assertThat(copyOn(members.get(1), code).encode()).isEqualTo(entry.encode());
        RoomEntry before = known.put(code, entry);
        assertThat(before != null && before.isNewerThan(entry)).isFalse();
        if (before != null && entry.clock() != before.clock() && entry.restorable()) {
          assertThat(entry.snapshot()).isEqualTo(owners.get(code).snapshotAt(entry.clock()));
        }
      }
    }
    assertThat(deltasTaken).isGreaterThan(50);
  }

  @Test
  void aBackupThatLacksTheBaseFailsTheWriteUntilAWholeOneMendsIt() {
    String code =
        directory.nearbyCode(Stream.iterate(0, i -> i + 1).map(i -> "R" + i).iterator()::next);
    Deltas.Series series = claim(code);
    RoomEntry first = series.whole();
    store.write(code, first, context).await();
    write(Map.of(code, series.delta())).await();
    HazelcastInstance backup =
        members.stream()
            .filter(m -> !m.getPartitionService().getPartition(code).getOwner().localMember())
            .findAny()
            .orElseThrow();
    recordOn(backup, code).setValue(engineOf(backup).toData(first.encode()));

    assertThatThrownBy(() -> write(Map.of(code, series.delta())).await())
        .isInstanceOf(IndeterminateOperationStateException.class);

    assertThat(store.write(code, series.whole(), context).await()).isTrue();
    EntryDelta last = series.delta();
    soon().until(() -> members.get(0).getPartitionService().isClusterSafe());
    assertThat(write(Map.of(code, last)).await()).containsExactly(code);
    assertThat(copyOn(backup, code).snapshot()).isEqualTo(series.snapshotAt(last.head().clock()));
  }

  @Test
  void aDeltaUndoesNoReleaseAndMakesNoEntry() {
    Deltas.Series series = claim("ROOM");
    RoomEntry whole = series.whole();
    store.write("ROOM", whole.released(), context).await();
    EntryDelta late = series.delta();

    assertThat(write(Map.of("ROOM", late)).await()).isEmpty();
    entries.clear();
    assertThat(write(Map.of("ROOM", late)).await()).isEmpty();
    assertThat(entries.size()).isZero();
  }

  @Test
  void mostNewCodesHaveTheirEntriesOnTheNodeThatDrewThem() {
    Random random = new Random(1);
    for (int node = 0; node < 2; node++) {
      Directory own = directories.get(node);
      var partitions = members.get(node).getPartitionService();

      assertThat(
              Stream.generate(() -> own.nearbyCode(() -> RoomCodes.random(random)))
                  .limit(200)
                  .filter(code -> partitions.getPartition(code).getOwner().localMember()))
          .hasSizeGreaterThan(190);
    }
  }

  @Test
  void aSweepCopiesNoSnapshot() {
    byte[] snapshot = new byte[500_000];
    String self = directory.claim("ROOM", Directory.Intent.CREATE, context).await().entry().node();
    for (int i = 0; i < 100; i++) {
      entries.set("R" + i, new RoomEntry(i < 60 ? self : "gone", 1, 1, 0, 0, snapshot).encode());
    }
    long before = allocatedBytes();

    assertThat(directory.owned()).hasSize(61);
    assertThat(directory.orphans().size() + directories.get(1).orphans().size()).isEqualTo(40);

    assertThat(allocatedBytes() - before).isLessThan(100L * snapshot.length / 5);
  }

  /** By this thread, and by Hazelcast's. */
  private static long allocatedBytes() {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long[] ids =
        Thread.getAllStackTraces().keySet().stream()
            .filter(
                thread ->
                    thread == Thread.currentThread()
                        || members.stream().anyMatch(m -> thread.getName().contains(m.getName())))
            .mapToLong(Thread::getId)
            .toArray();
    return Arrays.stream(threads.getThreadAllocatedBytes(ids)).sum();
  }
}
