package dev.roomhub.cluster.loop;

import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.telemetry.Counters;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class TickerTest {
  @Test
  void roomsTickUntilTheyStopAndARestingTickerWakesForTheNext(Vertx vertx) {
    Context context = vertx.getOrCreateContext();
    Counters counters = new Counters();
    Ticker ticker = new Ticker(context, counters);
    AtomicInteger brief = new AtomicInteger();
    AtomicInteger lasting = new AtomicInteger();
    AtomicInteger late = new AtomicInteger();

    context.runOnContext(
        v -> {
          ticker.add(() -> brief.incrementAndGet() < 2);
          ticker.add(() -> lasting.incrementAndGet() < 5);
        });
    soon().until(() -> lasting.get() >= 5);
    context.runOnContext(v -> ticker.add(() -> late.incrementAndGet() < 3));
    soon().until(() -> counters.ticks.sum() >= 10);

    assertThat(brief).hasValue(2);
    assertThat(lasting).hasValue(5);
    assertThat(late).hasValue(3);
  }
}
