package dev.roomhub.cluster.member;

import static dev.roomhub.gateway.TestPage.soon;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.internal.cluster.impl.ClusterHeartbeatManager;
import com.hazelcast.internal.partition.MigrationInfo;
import com.hazelcast.internal.partition.impl.MigrationInterceptor;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/**
 * Two real members. Each test waits for one interval that Hazelcast's own timing cannot give, so a
 * busy machine only makes it take longer.
 */
class HazelcastTimingsTest {
  private final List<HazelcastInstance> members = new ArrayList<>();

  @AfterEach
  void stop() {
    members.forEach(member -> member.getLifecycleService().terminate());
  }

  private Node startMember() {
    List<String> others =
        members.stream()
            .map(
                member ->
                    "127.0.0.1:" + member.getCluster().getLocalMember().getAddress().getPort())
            .toList();
    HazelcastInstance member =
        HazelcastSetup.start(
            new ClusterSettings(true, others, "127.0.0.1", 0, 0, 2, null, Path.of("")));
    members.add(member);
    return ((HazelcastInstanceProxy) member).getOriginal().node;
  }

  @Test
  void heartbeatsComeSeveralTimesASecond() {
    Node first = startMember();
    Node second = startMember();
    ClusterHeartbeatManager heartbeats = first.getClusterService().getClusterHeartbeatManager();
    List<Long> beats = new ArrayList<>();

    soon()
        .pollInterval(Duration.ofMillis(20))
        .until(
            () -> {
              long at = heartbeats.getLastHeartbeatTime(second.getLocalMember());
              if (!beats.contains(at)) {
                beats.add(at);
              }
              // At one a second, eight of them span 7 s.
              return beats.size() >= 8 && at - beats.get(beats.size() - 8) < 2_500;
            });
  }

  @Test
  void aFailedMigrationIsTriedAgainSoon() {
    Node master = startMember();
    master.partitionService.firstArrangement();
    AtomicInteger failing = new AtomicInteger(-1);
    List<Long> tries = new CopyOnWriteArrayList<>();
    master.partitionService.setMigrationInterceptor(
        new MigrationInterceptor() {
          @Override
          public void onMigrationStart(MigrationParticipant participant, MigrationInfo migration) {
            failing.compareAndSet(-1, migration.getPartitionId());
            if (participant == MigrationParticipant.SOURCE
                && migration.getPartitionId() == failing.get()) {
              tries.add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime()));
              throw new IllegalStateException("as when the request overtakes the member list");
            }
          }
        });

    startMember();

    // Hazelcast alone would pause for 3 s after each.
    soon()
        .until(
            () ->
                IntStream.range(2, tries.size())
                    .anyMatch(i -> tries.get(i) - tries.get(i - 2) < 2_500));
  }
}
