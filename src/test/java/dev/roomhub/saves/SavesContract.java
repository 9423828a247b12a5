package dev.roomhub.saves;

import static dev.roomhub.saves.Saves.Outcome.SUPERSEDED;
import static dev.roomhub.saves.Saves.Outcome.WRITTEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.saves.Saves.Claim;
import dev.roomhub.saves.Saves.Saved;
import dev.roomhub.saves.database.StorageFull;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What every database must do. */
@Timeout(120)
abstract class SavesContract {
  static final Saves.Key KEY = new Saves.Key("cave", "main", "ann");

  String url;
  Storage storage;
  Saves saves;

  abstract String emptyDatabase() throws Exception;

  @BeforeEach
  void open() throws Exception {
    url = emptyDatabase();
    open(Long.MAX_VALUE);
  }

  void open(long maxBytes) {
    storage = Storage.open(url, maxBytes);
    saves = storage.saves();
  }

  @AfterEach
  void close() {
    storage.close();
  }

  long claim() {
    return saves.claim(KEY).join().number();
  }

  @Test
  void theTotalSizeCountsRowsAndDataAndOnlyGrowthIsRefused() {
    storage.close();
    open(2_000);
    long claim = claim();
    Saves.Key other = new Saves.Key("cave", "main", "bo");
    assertThat(saves.write(KEY, claim, 1, "1".repeat(1_488), "1").join()).isEqualTo(WRITTEN);
    assertThatThrownBy(saves.write(KEY, claim, 1, "2".repeat(1_489), "1")::join)
        .hasCauseInstanceOf(StorageFull.class);
    assertThatThrownBy(saves.claim(other)::join).hasCauseInstanceOf(StorageFull.class);
    Claim again = saves.claim(KEY).join();
    assertThat(again.saved().json()).startsWith("1");
    saves.write(KEY, again.number(), 1, null, "1").join();
    assertThat(saves.claim(other).join().number()).isEqualTo(1);
  }

  @Test
  void eachProvidersLatestKeysAreKept() {
    PublishedKeys keys = storage.publishedKeys();
    keys.write("one", new byte[] {1});
    keys.write("one", new byte[] {0, -1});

    assertThat(keys.read("one")).containsExactly(0, -1);
    assertThat(keys.read("another")).isNull();
  }

  @Test
  void aSaveComesBackAsItWasWritten() {
    String json = "{\"note\":\"'); DROP TABLE x; -- é😀\",\"map\":\"" + "x".repeat(500_000) + "\"}";
    Claim first = saves.claim(KEY).join();
    assertThat(first.saved()).isNull();
    assertThat(saves.peek(KEY).join()).isEmpty();

    assertThat(saves.write(KEY, first.number(), 1, json, "2").join()).isEqualTo(WRITTEN);

    assertThat(saves.peek(KEY).join()).contains("2");
    assertThat(saves.claim(KEY).join().saved()).isEqualTo(new Saved(json, "2"));
    assertThat(saves.claim(KEY).join().saved()).as("a claim deletes nothing").isNotNull();
  }

  @Test
  void aLateWriteFromARoomsFormerNodeDoesNotReplaceANewerOne() {
    long claim = claim();
    assertThat(saves.write(KEY, claim, 8, "\"new node\"", "1").join()).isEqualTo(WRITTEN);

    assertThat(saves.write(KEY, claim, 7, "\"old node\"", "1").join()).isEqualTo(SUPERSEDED);

    Claim nextRoom = saves.claim(KEY).join();
    assertThat(nextRoom.saved().json()).isEqualTo("\"new node\"");
    assertThat(saves.write(KEY, nextRoom.number(), 2, "3", "1").join()).isEqualTo(WRITTEN);
  }

  @Test
  void aSaveBelongsToOneGameSlotAndPerson() {
    long claim = claim();
    saves.write(KEY, claim, 1, "1", "1").join();

    for (Saves.Key other :
        List.of(
            new Saves.Key("tag", "main", "ann"),
            new Saves.Key("cave", "hard", "ann"),
            new Saves.Key("cave", "main", "Ann"))) {
      assertThat(saves.write(other, claim, 1, "2", "1").join()).isEqualTo(SUPERSEDED);
      assertThat(saves.claim(other).join().saved()).isNull();
    }
    assertThat(saves.claim(KEY).join().saved()).isEqualTo(new Saved("1", "1"));
  }

  @Test
  void theNewestClaimTakesTheSaveOverEvenAfterADeletion() {
    long older = claim();
    long newer = claim();
    saves.write(KEY, newer, 1, "\"newer\"", "1").join();

    assertThat(saves.write(KEY, older, 1, "\"older\"", "1").join()).isEqualTo(SUPERSEDED);
    assertThat(saves.write(KEY, older, 1, null, "1").join()).isEqualTo(SUPERSEDED);
    assertThat(saves.peek(KEY).join()).isPresent();

    assertThat(saves.write(KEY, newer, 1, null, "1").join()).isEqualTo(WRITTEN);
    assertThat(saves.peek(KEY).join()).isEmpty();
    assertThat(claim()).isGreaterThan(newer);
  }

  @Test
  void writesKeepTheirOrderAndClosingFinishesThem() {
    long claim = claim();
    List<CompletableFuture<Saves.Outcome>> writes = new ArrayList<>();
    for (int i = 1; i <= 20; i++) {
      writes.add(saves.write(KEY, claim, 1, Integer.toString(i), "1"));
    }
    storage.close();

    assertThat(writes).allSatisfy(write -> assertThat(write).isCompletedWithValue(WRITTEN));
    assertThat(saves.peek(KEY)).isCompletedExceptionally();
    open(Long.MAX_VALUE);
    assertThat(saves.claim(KEY).join().saved()).isEqualTo(new Saved("20", "1"));
  }

  @Test
  void nodesThatStartTogetherOnAnEmptyDatabaseNeverShareAClaim() throws Exception {
    String shared = emptyDatabase();
    List<Storage> nodes =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> Storage.open(shared, Long.MAX_VALUE), job -> new Thread(job).start()))
            .limit(3)
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    try {
      List<CompletableFuture<Claim>> claims = new ArrayList<>();
      for (int round = 0; round < 5; round++) {
        nodes.forEach(node -> claims.add(node.saves().claim(KEY)));
      }
      assertThat(claims.stream().map(claim -> claim.join().number())).doesNotHaveDuplicates();
    } finally {
      nodes.forEach(Storage::close);
    }
  }
}
