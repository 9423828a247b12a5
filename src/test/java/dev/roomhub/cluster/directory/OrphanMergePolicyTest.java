package dev.roomhub.cluster.directory;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.instance.impl.HazelcastInstanceProxy;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.map.IMap;
import com.hazelcast.map.impl.MapService;
import com.hazelcast.map.impl.operation.MergeOperation;
import com.hazelcast.spi.impl.NodeEngine;
import com.hazelcast.spi.impl.merge.MapMergingEntryImpl;
import com.hazelcast.spi.merge.SplitBrainMergeTypes.MapMergeTypes;
import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.cluster.member.HazelcastSetup;
import dev.roomhub.cluster.member.MemberBus;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrphanMergePolicyTest {
  private static final String MAP = "roomhub.rooms";
  private static final String CODE = "ROOM";
  private static final long NEVER = Long.MAX_VALUE;
  private static HazelcastInstance hazelcast;

  private final IMap<String, byte[]> entries = hazelcast.getMap(MAP);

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
  void empty() {
    entries.clear();
  }

  /** From its owner and its epoch. */
  private static byte[] entry(String description) {
    String[] words = description.split(" ", -1);
    String node =
        switch (words[0]) {
          case "living" -> hazelcast.getCluster().getLocalMember().getAttribute(MemberBus.NODE_ID);
          case "released", "ended" -> RoomEntry.NOBODY;
          default -> "a node that is no member";
        };
    byte[] snapshot =
        Set.of("ended", "unwritten").contains(words[0]) ? RoomEntry.NO_SNAPSHOT : new byte[] {1};
    byte[] bytes = new RoomEntry(node, 1, Long.parseLong(words[1]), 0, 0, snapshot).encode();
    if (words[0].equals("unreadable")) {
      bytes[0]++;
    }
    return bytes;
  }

  /** Through Hazelcast's own operation, as when a split heals. */
  private static void merge(byte[] entry, long expiresAt) {
    NodeEngine engine = ((HazelcastInstanceProxy) hazelcast).getOriginal().node.getNodeEngine();
    SerializationService serialization = engine.getSerializationService();
    MapMergeTypes<Object, Object> merging =
        new MapMergingEntryImpl<>(serialization)
            .setKey(serialization.toData(CODE))
            .setValue(serialization.toData(entry))
            .setTtl(expiresAt == NEVER ? NEVER : 30_000)
            .setMaxIdle(NEVER)
            .setExpirationTime(expiresAt);
    var policy =
        engine
            .getSplitBrainMergePolicyProvider()
            .getMergePolicy(OrphanMergePolicy.class.getName(), null);
    @SuppressWarnings("unchecked")
    var operation = new MergeOperation(MAP, List.of(merging), policy, false);
    engine
        .getOperationService()
        .invokeOnPartition(
            MapService.SERVICE_NAME, operation, engine.getPartitionService().getPartitionId(CODE))
        .join();
  }

  @ParameterizedTest(name = "{0} meets {1}: {2} stays")
  @CsvSource({
    "dead 5,       ,             merging",
    "released 5,   ,             merging",
    "living 5,     ,             neither",
    "ended 5,      ,             neither",
    "unwritten 5,  ,             neither",
    "released 5,   dead 4,       merging",
    "released 5,   living 5,     existing",
    "dead 5,       living 6,     existing",
    "released 5,   ended 6,      existing",
    "living 5,     dead 4,       existing",
    "unreadable 5, ,             merging",
    "unreadable 5, dead 4,       existing",
    "dead 5,       unreadable 4, existing"
  })
  void onlyARoomWithNoOtherCopyIsMerged(String fromSmaller, String inLarger, String stays) {
    if (inLarger != null) {
      entries.put(CODE, entry(inLarger));
    }

    merge(entry(fromSmaller), NEVER);

    byte[] expected =
        switch (stays) {
          case "merging" -> entry(fromSmaller);
          case "existing" -> entry(inLarger);
          default -> null;
        };
    assertThat(entries.get(CODE)).isEqualTo(expected);
  }

  @Test
  void aRunningRoomDoesNotExpireWithTheEndedOneThatItMeets() {
    entries.put(CODE, entry("living 6"));

    merge(entry("ended 5"), System.currentTimeMillis() + 30_000);

    assertThat(entries.getEntryView(CODE).getExpirationTime()).isEqualTo(NEVER);
  }

  @Test
  void anEndedRoomStillExpiresAfterItHasMetARunningOne() {
    entries.put(CODE, entry("ended 6"), 10, TimeUnit.MINUTES);
    long expiresAt = entries.getEntryView(CODE).getExpirationTime();

    merge(entry("dead 5"), NEVER);

    assertThat(entries.getEntryView(CODE).getExpirationTime()).isEqualTo(expiresAt);
  }

  @Test
  void aRoomThatIsMergedOverAnEndedOneDoesNotExpire() {
    entries.put(CODE, entry("ended 4"), 10, TimeUnit.MINUTES);

    merge(entry("released 5"), NEVER);

    assertThat(entries.getEntryView(CODE).getExpirationTime()).isEqualTo(NEVER);
  }
}
