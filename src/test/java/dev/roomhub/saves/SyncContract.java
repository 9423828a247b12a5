package dev.roomhub.saves;

import static dev.roomhub.progress.NotStored.Reason.CONFLICT;
import static dev.roomhub.progress.Sync.Lease.ASK;
import static dev.roomhub.progress.Sync.Lease.RELEASE;
import static dev.roomhub.progress.Sync.Lease.TAKE_IF_FREE;
import static dev.roomhub.saves.ProgressCalls.change;
import static dev.roomhub.saves.ProgressCalls.json;
import static dev.roomhub.saves.ProgressCalls.reward;
import static dev.roomhub.saves.ProgressCalls.win;
import static dev.roomhub.saves.ProgressCalls.writing;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.progress.Entry;
import dev.roomhub.progress.Sync;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** What every database must do with rooms' entries. */
interface SyncContract extends ProgressCalls {
  @Test
  default void aRepeatedSyncCountsOnceAndIsAnsweredAsBefore() {
    Entry earn = reward(1, List.of("ann"));
    Entry overspend =
        new Entry(
            2,
            List.of(change("bo", "{}", "{'gift':1}"), change("ann", "{'coins':5}", "{'coins':0}")),
            List.of(win("bo")));
    Sync.Answer first = write("room", earn, overspend);

    assertThat(first.applied()).isEqualTo(2);
    assertThat(first.refused()).isEqualTo(Map.of(2L, CONFLICT));
    assertThat(first.profiles()).isEqualTo(Map.of("ann", json("{'coins':1}"), "bo", json("{}")));
    reopen(Long.MAX_VALUE);
    assertThat(write("room", earn, overspend)).isEqualTo(first);

    patch("ann", "{'coins':5}");
    assertThat(write("room", reward(3, List.of("ann"))).refused()).isEmpty();
    Sync.Answer late = write("room", overspend);
    assertThat(late.applied()).isEqualTo(3);
    assertThat(late.refused()).isEqualTo(first.refused());
    assertThat(profile("ann")).isEqualTo(json("{'coins':6}"));
    assertThat(wins("ann")).isEqualTo(2);
    assertThat(wins("bo")).isZero();
  }

  @Test
  default void aWholeJournalOfManyPersonsIsOneSync() {
    List<Entry> entries =
        LongStream.rangeClosed(1, 4096).mapToObj(n -> reward(n, List.of("p" + n % 1024))).toList();

    Sync.Answer answer = store().sync(writing("room", entries)).join();

    assertThat(answer.profiles().values()).hasSize(1024).containsOnly(json("{'coins':4}"));
    assertThat(store().sync(writing("room", entries)).join()).isEqualTo(answer);
    assertThat(wins("p7")).isEqualTo(4);
  }

  @Test
  default void roomsWithTheSamePeopleOnTwoNodesAtOnceCountEachEntryOnce() {
    List<String> people = IntStream.range(0, 6).mapToObj(i -> "p" + i).toList();
    Random random = new Random(17);
    try (Storage other = Storage.open(url(), Long.MAX_VALUE)) {
      for (int number = 1; number <= 5; number++) {
        List<CompletableFuture<?>> round = new ArrayList<>();
        for (int room = 0; room < 4; room++) {
          List<String> shuffled = new ArrayList<>(people);
          Collections.shuffle(shuffled, random);
          Sync sync = writing("room" + room, List.of(reward(number, shuffled)));
          round.add(store().sync(sync));
          round.add(other.progress().sync(sync));
          round.add(other.progress().patch(GAME, "p0", List.of(json("{'r" + room + "':1}"))));
        }
        round.forEach(CompletableFuture::join);
      }
    }

    for (String person : people) {
      assertThat(profile(person).number("coins", 0)).isEqualTo(20);
      assertThat(wins(person)).isEqualTo(20);
    }
    assertThat(profile("p0").size()).isEqualTo(5);
  }

  @Test
  default void aSyncOrASignInThatChangesNothingWritesNothing() throws Exception {
    Sync sync =
        new Sync(
            GAME,
            "room",
            1,
            List.of(reward(1, List.of("ann"))),
            Map.of("ann", ASK, "bo", RELEASE),
            Map.of());
    store().sync(sync).join();
    Object before = writeMark();

    store().sync(sync).join();
    assertThat(lease("other", 1, "ann", TAKE_IF_FREE)).isFalse();
    store().adopt(GAME, "bo", "user-bo").join();
    patch("ann", "{'coins':1}");

    assertThat(writeMark()).isEqualTo(before);
    patch("ann", "{'coins':2}");
    assertThat(writeMark()).isNotEqualTo(before);
  }

  @Test
  default void rowsOfRoomsLongGoneAreRemovedAndThoseOfLastWeekStay() throws SQLException {
    Map<String, Integer> daysAgo = Map.of("old", 31, "recent", 7);
    try (Connection connection = DriverManager.getConnection(url())) {
      for (String room : daysAgo.keySet()) {
        write(room, reward(1, List.of(room)));
        lease(room, 1, room, TAKE_IF_FREE);
        long age = Duration.ofDays(daysAgo.get(room)).toMillis();
        String journal = "UPDATE roomhub_journals SET written_at = written_at - ? WHERE room = ?";
        String lease = "UPDATE roomhub_leases SET taken_at = taken_at - ? WHERE room = ?";
        Sql.update(connection, journal, age, room);
        Sql.update(connection, lease, age, room);
      }
    }
    reopen(Long.MAX_VALUE);

    write("any");
    reopen(Long.MAX_VALUE);

    assertThat(write("old").applied()).isZero();
    assertThat(lease("any", 1, "old", TAKE_IF_FREE)).isTrue();
    assertThat(write("recent").applied()).isEqualTo(1);
    assertThat(lease("any", 1, "recent", TAKE_IF_FREE)).isFalse();
    assertThat(profile("old")).isEqualTo(json("{'coins':1}"));
  }

  @Test
  default void syncsThatWaitTogetherGetTheirOwnAnswersAndOneThatFailsFailsAlone()
      throws SQLException {
    write("broken", reward(1, List.of("broken")));
    for (int round = 1; round <= 2; round++) {
      List<CompletableFuture<Sync.Answer>> answers = new ArrayList<>();
      try (Connection other = DriverManager.getConnection(url())) {
        if (round == 2) {
          Sql.update(other, "UPDATE roomhub_profiles SET data = '[' WHERE person = 'broken'");
        }
        blockWriters(other);
        for (int room = 0; room < 40; room++) {
          List<String> people = List.of(room == 30 ? "broken" : "p" + room);
          Entry shared = reward(100L * round + room + 1, List.of("all"));
          List<Entry> entries = List.of(reward(100L * round + room, people), shared);
          answers.add(store().sync(writing("room" + room, entries)));
        }
      }
      for (int room = 0; room < 40; room++) {
        if (room != 30) {
          Sync.Answer answer = answers.get(room).join();
          assertThat(answer.applied()).isEqualTo(100L * round + room + 1);
          assertThat(answer.profiles())
              .hasSize(2)
              .containsEntry("p" + room, json("{'coins':" + round + "}"));
        }
      }
      assertThat(answers.get(30).handle((answer, failure) -> failure == null).join())
          .isEqualTo(round == 1);
    }
    assertThat(profile("all").number("coins", 0)).isEqualTo(79);
    assertThat(wins("all")).isEqualTo(79);
  }
}
