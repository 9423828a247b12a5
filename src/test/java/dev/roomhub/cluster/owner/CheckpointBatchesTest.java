package dev.roomhub.cluster.owner;

import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.cluster.loop.Ticker;
import dev.roomhub.cluster.store.DiskCheckpoints;
import dev.roomhub.telemetry.Counters;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(VertxExtension.class)
class CheckpointBatchesTest {
  /** A frame period so long that only its first beat comes. */
  private static final double HOUR_MS = 3_600_000;

  private static final class Room implements CheckpointBatches.RunningRoom {
    final List<DeltaBatch> takenFor = new CopyOnWriteArrayList<>();
    double frameMs = HOUR_MS;
    double staleness;

    @Override
    public double frameMs() {
      return frameMs;
    }

    @Override
    public double staleness(long nanos) {
      return staleness;
    }

    @Override
    public void checkpoint(DeltaBatch batch) {
      takenFor.add(batch);
    }
  }

  private final Counters counters = new Counters();
  private final Room one = new Room();
  private final Room other = new Room();
  private Context loop;
  private CheckpointBatches.Partition partition;

  @BeforeEach
  void start(Vertx vertx) {
    loop = vertx.getOrCreateContext();
    var store = new DiskCheckpoints(null, null);
    partition = new CheckpointBatches(store, loop, new Ticker(loop, counters)).partition(0);
  }

  /** Returns once the loop has also done what that left for it. */
  private void onLoop(Runnable work) {
    CompletableFuture<Void> done = new CompletableFuture<>();
    loop.runOnContext(
        v -> {
          work.run();
          loop.runOnContext(later -> done.complete(null));
        });
    done.join();
  }

  private void beginTheBeat() {
    Room first = new Room();
    onLoop(() -> partition.ask(first, false));
    assertThat(first.takenFor).as("on a quiet loop, at once").hasSize(1);
    soon().until(() -> counters.ticks.sum() > 0);
  }

  @Test
  void onABusyLoopRoomsWaitForTheBeatOrForOneThatIsUrgent() {
    beginTheBeat();
    onLoop(() -> partition.ask(one, false));
    assertThat(one.takenFor).isEmpty();

    onLoop(() -> partition.ask(other, true));

    assertThat(one.takenFor).hasSize(1).isEqualTo(other.takenFor);
  }

  @Test
  void enoughForAWriteDoNotWait() {
    beginTheBeat();
    List<Room> rooms = Stream.generate(Room::new).limit(CheckpointBatches.MOST_ROOMS).toList();

    onLoop(() -> rooms.forEach(room -> partition.ask(room, false)));

    assertThat(rooms).allSatisfy(room -> assertThat(room.takenFor).hasSize(1));
  }

  @Test
  void whoeverAsksIsServedOnceWhetherTheBeatGoesOnOrHasEnded() {
    one.frameMs = 4;
    for (int asked = 1; asked <= 12; asked++) {
      onLoop(() -> partition.ask(one, false));
      int times = asked;
      soon().pollInterval(Duration.ofMillis(asked)).until(() -> one.takenFor.size() == times);
    }
  }

  @Test
  void aRoutineCheckpointTakesAlongThoseThatAreHalfDueAndNoneThatHasStopped() {
    Room fresh = new Room();
    Room stopped = new Room();
    one.staleness = 1;
    other.staleness = 0.5;
    fresh.staleness = 0.4;
    stopped.staleness = 1;

    onLoop(
        () -> {
          List.of(one, other, fresh, stopped).forEach(partition::add);
          partition.ask(stopped, false);
          partition.remove(stopped);
          partition.writeRoutineIfDue(one);
        });

    assertThat(one.takenFor).hasSize(1).isEqualTo(other.takenFor);
    assertThat(List.of(fresh, stopped)).allMatch(room -> room.takenFor.isEmpty());
  }
}
