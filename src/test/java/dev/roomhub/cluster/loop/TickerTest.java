package dev.roomhub.cluster.loop;

import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.roomhub.telemetry.Counters;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class TickerTest {
  private static final long MS = 1_000_000;

  private static final class ManualTimer implements Ticker.Timer {
    private record Task(long at, Runnable work) {}

    private final PriorityQueue<Task> tasks =
        new PriorityQueue<>(Comparator.comparingLong(Task::at));
    private long now;
    private int wakeUps;

    @Override
    public long now() {
      return now;
    }

    @Override
    public void runAt(long nanos, Runnable work) {
      tasks.add(new Task(nanos, work));
    }

    void runUntil(long end) {
      while (!tasks.isEmpty() && tasks.peek().at() <= end) {
        Task task = tasks.remove();
        now = Math.max(now, task.at());
        wakeUps++;
        task.work().run();
      }
      now = end;
    }
  }

  private final ManualTimer timer = new ManualTimer();
  private final Ticker manual = new Ticker(timer, new Counters());

  /** The times of its ticks. */
  private List<Long> addRoom(double frameMs) {
    List<Long> ticks = new ArrayList<>();
    manual.add(frameMs, () -> ticks.add(timer.now()));
    return ticks;
  }

  private static void assertEvery(double frameMs, int count, List<Long> ticks) {
    assertThat(ticks).hasSize(count);
    for (int i = 1; i < count; i++) {
      assertThat((ticks.get(i) - ticks.get(0)) / 1e6).isCloseTo(i * frameMs, within(0.01));
    }
  }

  @Test
  void eachRoomTicksAtItsOwnPeriod() {
    List<List<Long>> slow = Stream.generate(() -> addRoom(50)).limit(7).toList();
    List<List<Long>> fast = Stream.generate(() -> addRoom(1000.0 / 60)).limit(7).toList();

    timer.runUntil(9_999 * MS);

    slow.forEach(ticks -> assertEvery(50, 200, ticks));
    fast.forEach(ticks -> assertEvery(1000.0 / 60, 600, ticks));
  }

  @Test
  void theLoopWakesOnlyForPeriodsThatHaveRooms() {
    manual.add(1000.0 / 60, () -> false);
    for (int i = 0; i < 30; i++) {
      addRoom(50);
    }
    timer.runUntil(99 * MS);
    timer.wakeUps = 0;

    timer.runUntil(149 * MS);

    assertThat(timer.wakeUps).isEqualTo(4);
  }

  @Test
  void theNextTickIsTheSoonestOfAnyPeriod() {
    assertThat(manual.nanosToNextTick(0)).isEqualTo(Long.MAX_VALUE);
    addRoom(100);
    addRoom(40);

    timer.runUntil(MS);
    assertThat(manual.nanosToNextTick(MS)).isEqualTo(9 * MS);

    timer.runUntil(21 * MS);
    assertThat(manual.nanosToNextTick(21 * MS)).isEqualTo(4 * MS);
  }

  @Test
  void afterAStallEachRoomGetsOneTick() {
    List<Long> slow = addRoom(50);
    List<Long> fast = addRoom(1000.0 / 60);

    timer.now = 1_005 * MS;
    timer.runUntil(timer.now);

    assertThat(slow).hasSize(1);
    assertThat(fast).hasSize(1);
  }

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
          ticker.add(50, () -> brief.incrementAndGet() < 2);
          ticker.add(50, () -> lasting.incrementAndGet() < 5);
        });
    soon().until(() -> lasting.get() >= 5);
    context.runOnContext(v -> ticker.add(50, () -> late.incrementAndGet() < 3));
    soon().until(() -> counters.ticks.sum() >= 10);

    assertThat(brief).hasValue(2);
    assertThat(lasting).hasValue(5);
    assertThat(late).hasValue(3);
  }
}
