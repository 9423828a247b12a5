package dev.roomhub.cluster.member;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.instance.impl.Node;
import com.hazelcast.internal.cluster.impl.ClusterHeartbeatManager;
import com.hazelcast.internal.partition.impl.MigrationManager;
import com.hazelcast.internal.util.scheduler.CoalescingDelayedTrigger;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.util.concurrent.TimeUnit;

/** Two timings of a member that none of Hazelcast's settings reaches. */
final class HazelcastTimings {
  /** The paused migration thread looks again only every 250 ms, so failures cannot spin. */
  private static final long MIGRATION_PAUSE_MS = 100;

  private static final long HEARTBEAT_MS = 250;

  private HazelcastTimings() {}

  static void shorten(HazelcastInstance hazelcast) {
    Node node = ((HazelcastInstanceProxy) hazelcast).getOriginal().node;
    try {
      retryMigrationsSoon(node);
      beatOften(node);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("HazelcastTimings does not fit this version of Hazelcast", e);
    }
  }

  /**
   * A migration fails whenever its request overtakes the news of the member list or partition
   * table, in about one change of members in ten. The master would then publish nothing for 3 s,
   * and writes to a partition that did move would go astray for that long.
   */
  private static void retryMigrationsSoon(Node node) throws ReflectiveOperationException {
    MigrationManager migrations = node.partitionService.getMigrationManager();
    Field trigger = migrations.getClass().getDeclaredField("delayedResumeMigrationTrigger");
    trigger.setAccessible(true);
    trigger.set(
        migrations,
        new CoalescingDelayedTrigger(
            node.getNodeEngine().getExecutionService(),
            MIGRATION_PAUSE_MS,
            2 * MIGRATION_PAUSE_MS,
            migrations::resumeMigration));
  }

  /**
   * The setting goes no lower than 1 s. A master that wakes from a pause of 2 to 2.5 s, too short
   * for Hazelcast to notice, could then find a healthy node 3 s silent and evict it.
   */
  private static void beatOften(Node node) throws ReflectiveOperationException {
    MethodHandle beat =
        MethodHandles.privateLookupIn(ClusterHeartbeatManager.class, MethodHandles.lookup())
            .bind(
                node.getClusterService().getClusterHeartbeatManager(),
                "heartbeat",
                MethodType.methodType(void.class));
    var unused =
        node.getNodeEngine()
            .getExecutionService()
            .scheduleWithRepetition(
                MethodHandleProxies.asInterfaceInstance(Runnable.class, beat),
                HEARTBEAT_MS,
                HEARTBEAT_MS,
                TimeUnit.MILLISECONDS);
  }
}
