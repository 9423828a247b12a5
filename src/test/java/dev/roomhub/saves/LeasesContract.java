package dev.roomhub.saves;

import static dev.roomhub.progress.Sync.Lease.ASK;
import static dev.roomhub.progress.Sync.Lease.RELEASE;
import static dev.roomhub.progress.Sync.Lease.SEIZE;
import static dev.roomhub.progress.Sync.Lease.TAKE_IF_FREE;
import static dev.roomhub.saves.ProgressCalls.reward;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomhub.progress.Sync;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every database must do with leases. */
interface LeasesContract extends ProgressCalls {
  @Test
  default void aLeaseIsOneRoomsUntilItIsReleasedOrSeized() throws SQLException {
    assertThat(lease("a", 1, "ann", TAKE_IF_FREE)).isTrue();
    assertThat(lease("b", 9, "ann", ASK)).isFalse();
    assertThat(lease("b", 9, "ann", RELEASE)).isFalse();
    assertThat(write("a", reward(1, List.of("ann", "bo"))).held()).containsExactly("ann");

    assertThat(lease("a", 1, "ann", RELEASE)).isFalse();
    assertThat(lease("b", 9, "ann", ASK)).isTrue();
    assertThat(lease("a", 1, "ann", SEIZE)).as("only just taken").isFalse();
    try (Connection connection = DriverManager.getConnection(url())) {
      Sql.update(connection, "UPDATE roomhub_leases SET taken_at = taken_at - 6000");
    }
    assertThat(lease("a", 1, "ann", SEIZE)).isTrue();
    assertThat(lease("b", 9, "ann", TAKE_IF_FREE)).isFalse();
    Sync elsewhere = new Sync("tag", "c", 1, List.of(), Map.of("ann", TAKE_IF_FREE), Map.of());
    assertThat(store().sync(elsewhere).join().held()).containsExactly("ann");
  }

  @Test
  default void aRoomsFormerNodeCanNeitherReleaseNorTakeItsLease() {
    lease("a", 1, "ann", TAKE_IF_FREE);
    assertThat(lease("a", 2, "ann", TAKE_IF_FREE)).isTrue();

    assertThat(lease("a", 1, "ann", SEIZE)).isFalse();
    lease("a", 1, "ann", RELEASE);

    assertThat(lease("b", 1, "ann", TAKE_IF_FREE)).isFalse();
    lease("a", 2, "ann", RELEASE);
    assertThat(lease("b", 1, "ann", TAKE_IF_FREE)).isTrue();
  }

  @Test
  default void ofRoomsThatAskAtOnceOneGetsTheLease() {
    List<CompletableFuture<Sync.Answer>> answers =
        IntStream.range(0, 12)
            .mapToObj(
                i ->
                    store()
                        .sync(new Sync(GAME, "r" + i, 1, List.of(), Map.of("ann", ASK), Map.of())))
            .toList();

    assertThat(answers.stream().flatMap(answer -> answer.join().held().stream())).hasSize(1);
  }

  @Test
  default void onlyTheHolderHearsThatALeaseIsWantedAndUntilItsWatchEnds() {
    List<String> heardByA = new CopyOnWriteArrayList<>();
    List<String> heardByB = new CopyOnWriteArrayList<>();
    List<String> heardByEnded = new CopyOnWriteArrayList<>();
    store().watch("a", heardByEnded::add).run();
    store().watch("a", heardByA::add);
    store().watch("b", heardByB::add);
    lease("a", 1, "ann", TAKE_IF_FREE);
    lease("a", 1, "bo", TAKE_IF_FREE);
    lease("b", 1, "bo", TAKE_IF_FREE);

    await().atMost(SOON).until(() -> !lease("b", 1, "ann", ASK) && heardByA.size() >= 3);

    assertThat(heardByA).containsOnly("ann");
    assertThat(heardByB).isEmpty();
    assertThat(heardByEnded).isEmpty();
  }
}
