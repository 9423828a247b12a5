package dev.roomhub.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.config.ClasspathXmlConfig;
import com.hazelcast.config.Config;
import com.hazelcast.internal.serialization.SerializationService;
import com.hazelcast.internal.serialization.impl.DefaultSerializationServiceBuilder;
import com.hazelcast.internal.serialization.impl.HeapData;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Hazelcast sends these with their names, so a change to one breaks a rolling upgrade. */
class SerializedObjectsTest {
  private static final Config CONFIG = new ClasspathXmlConfig("cluster.xml");

  private final SerializationService hazelcast =
      new DefaultSerializationServiceBuilder().setConfig(CONFIG.getSerializationConfig()).build();

  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/serialized-objects.csv")
  void whatAnotherReleaseSendsIsReadAndWrittenAlike(String name, String base64) {
    byte[] sent = Base64.getDecoder().decode(base64);

    Object read = hazelcast.toObject(new HeapData(sent));

    assertThat(read.getClass().getName()).isEqualTo("dev.roomhub.cluster." + name);
    assertThat(hazelcast.toData(read).toByteArray()).isEqualTo(sent);
  }

  @Test
  void theMergePolicyHasTheNameThatOperatorsHaveCopied() {
    assertThat(CONFIG.getMapConfig("roomhub.rooms").getMergePolicyConfig().getPolicy())
        .isEqualTo("dev.roomhub.cluster.directory.OrphanMergePolicy");
  }
}
