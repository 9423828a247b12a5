package dev.roomhub.cluster.directory;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.spi.impl.merge.MapMergingEntryImpl;
import com.hazelcast.spi.merge.MergingValue;
import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.cluster.member.HazelcastSetup;
import dev.roomhub.cluster.member.MemberBus;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OrphanMergePolicyTest {
  private static final SerializationService SERIALIZATION =
      new DefaultSerializationServiceBuilder().build();
  private static HazelcastInstance hazelcast;

  @BeforeAll
  static void start() {
    hazelcast =
        HazelcastSetup.start(new ClusterSettings(false, List.of(), "", 0, 0, 1, null, Path.of("")));
  }

  @AfterAll
  static void stop() {
    hazelcast.shutdown();
  }

  /** From its owner and its epoch. */
  private static MergingValue<byte[]> entry(String description) {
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
    return new MapMergingEntryImpl<String, byte[]>(SERIALIZATION)
        .setValue(SERIALIZATION.toData(bytes));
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
    OrphanMergePolicy policy = new OrphanMergePolicy();
    policy.setHazelcastInstance(hazelcast);
    MergingValue<byte[]> merging = entry(fromSmaller);
    MergingValue<byte[]> existing = inLarger == null ? null : entry(inLarger);

    Object expected =
        switch (stays) {
          case "merging" -> merging.getRawValue();
          case "existing" -> existing.getRawValue();
          default -> null;
        };
    assertThat(policy.merge(merging, existing)).isSameAs(expected);
  }
}
