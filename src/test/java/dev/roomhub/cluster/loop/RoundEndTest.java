package dev.roomhub.cluster.loop;

import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class RoundEndTest {
  private final List<String> done = new CopyOnWriteArrayList<>();

  @Test
  void workRunsOnceForAllWhoAskedInARoundAndCanBeAskedForAgain(Vertx vertx) {
    Context context = vertx.getOrCreateContext();
    RoundEnd flush = new RoundEnd(context, () -> done.add("flush"));
    RoundEnd last = new RoundEnd(context, () -> done.add("last"));

    for (int round = 0; round < 2; round++) {
      done.clear();
      context.runOnContext(
          v -> {
            flush.ask();
            flush.ask();
            last.ask();
            done.add("asked");
          });

      soon().until(() -> done.contains("last"));
      assertThat(done).containsExactly("asked", "flush", "last");
    }
  }
}
