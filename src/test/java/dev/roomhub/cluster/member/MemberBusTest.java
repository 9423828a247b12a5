package dev.roomhub.cluster.member;

import static org.assertj.core.api.Assertions.assertThat;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.map.MapInterceptor;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.eventbus.EventBusOptions;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class MemberBusTest {
  private static final class FailingPuts implements MapInterceptor {
    private static final long serialVersionUID = 1;

    @Override
    public Object interceptPut(Object before, Object after) {
      throw new IllegalStateException("as when a backup is lost");
    }

    @Override
    public Object interceptGet(Object value) {
      return value;
    }

    @Override
    public Object interceptRemove(Object value) {
      return value;
    }

    @Override
    public void afterGet(Object value) {}

    @Override
    public void afterPut(Object value) {}

    @Override
    public void afterRemove(Object value) {}
  }

  @Test
  void aNodeStartsThoughVertxCannotEnterItInItsMap() {
    HazelcastInstance hazelcast =
        HazelcastSetup.start(new ClusterSettings(false, List.of(), "", 0, 0, 1, null, Path.of("")));
    try {
      IMap<Object, Object> nodes = hazelcast.getMap("__vertx.nodeInfo");
      nodes.addInterceptor(new FailingPuts());
      MemberBus bus = new MemberBus(hazelcast);
      VertxOptions options =
          new VertxOptions().setEventBusOptions(new EventBusOptions().setHost("127.0.0.1"));

      Vertx vertx = Vertx.builder().with(options).withClusterManager(bus).buildClustered().await();

      assertThat(nodes.size()).isZero();
      assertThat(bus.getNodeInfo().host()).isEqualTo("127.0.0.1");
      vertx.close().await();
    } finally {
      hazelcast.shutdown();
    }
  }
}
