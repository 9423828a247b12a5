package dev.roomhub.room;

import static dev.roomhub.state.Values.object;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.protocol.codec.WireReader;
import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.saves.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotTest {
  private final Table table = new Table(Table.DURABLE, "");
  private final Page creator = table.join();
  private final Page second = table.join();
  private final Page third = table.join();

  private void restoreWith(int section, Consumer<WireWriter> fields) {
    WireWriter body = new WireWriter();
    fields.accept(body);
    WireWriter snapshot = new WireWriter();
    snapshot.writeRaw(table.room.snapshot(table.now));
    snapshot.writeUint(section);
    snapshot.writeBytes(body.toBytes());
    table.keptCheckpoint = snapshot.toBytes();
    table.loseNodeAndResume();
  }

  @Test
  void aSectionOfALaterReleaseIsPassedOver() {
    creator.setShared("{'level': 3}");
    table.pass(50);
    restoreWith(900, out -> out.writeString("unheard of"));

    assertThat(second.online).isTrue();
    assertThat(second.shared()).isEqualTo(object("{'level': 3}"));
  }

  @Test
  void soAreFieldsThatALaterReleaseAddedToASection() {
    restoreWith(
        1,
        out -> {
          out.writeUint(third.number);
          out.writeFloat(0);
          out.writeString("unheard of");
        });

    assertThat(second.room.get("leader").asText()).isEqualTo(third.id());
  }

  /** Operators keep such snapshots across upgrades, so the file is never made anew. */
  @Test
  void aStoredSnapshotOpensWithAllItsSections() throws IOException {
    table.savesFail = true;
    table.now = 40_000;
    table.keptCheckpoint = Files.readAllBytes(Path.of("src/test/kept-data/2/room.snapshot"));
    table.failOver(table.keptCheckpoint);
    table.settle();
    second.dial();
    third.dial();
    table.pass(1_100);
    second.remove("rock");
    third.remove("rock");
    creator.spec = "{'namespace': 'other'}";
    creator.reload();
    table.pass(100);

    assertThat(second.room.get("leader").asText()).isEqualTo(third.id());
    assertThat(List.of(second.mirror.gone.get("rock"), third.mirror.gone.get("rock")))
        .containsExactly(1, 2);
    assertThat(second.room.at("/savedGames/0/offered").asBoolean()).isTrue();
    assertThat(second.room.get("unsaved").asText()).isEqualTo("The database is down.");
    assertThat(creator.otherGame.get("title").asText()).isEqualTo("Test");

    table.savesFail = false;
    table.pass(2_100);
    assertThat(table.saves.values()).containsExactly("2");
  }

  /** Nor is this one: a quick match with a referee, a leaver, and a reward that is not stored. */
  @Test
  void soDoesOneWithSectionsEightToFourteen(@TempDir Path folder) throws IOException {
    byte[] kept = Files.readAllBytes(Path.of("src/test/kept-data/2/refereed.snapshot"));
    int eighthSection = 605;
    Table later =
        new Table(
            Table.DURABLE,
            ", 'bots': 1, 'input': {'x': [-1, 1]}, 'settings': {'map': {'options': ['ice', 'lava']}},"
                + " 'choices': {'hat': {'options': ['cap', 'crown']}}");
    later.referee = new Shopkeeper(later);
    later.now = 17_000;
    later.failOver(kept);

    String again = HexFormat.of().formatHex(later.room.snapshot(later.now));
    var sections = WireReader.ofSnapshot(Arrays.copyOfRange(kept, eighthSection, kept.length));
    for (int number : List.of(8, 9, 10, 11, 7, 12, 13, 14)) {
      assertThat(sections.readSmall()).isEqualTo(number);
      assertThat(again)
          .as("section %d, written again", number)
          .contains(HexFormat.of().formatHex(sections.readBytes()));
    }

    try (Storage storage = Storage.open("jdbc:sqlite:" + folder.resolve("test.db"), 1 << 20)) {
      later.progress.store = storage.progress();
      Page guest = later.join();
      for (int frame = 0; frame < 10; frame++) {
        later.pass(50);
        later.progress.next(DatabaseLine.Fate.ANSWERED);
      }

      assertThat(guest.room.at("/settings/map").asText()).isEqualTo("lava");
      assertThat(guest.room.get("quick").asBoolean()).isTrue();
      assertThat(guest.players.get(1).at("/choices/hat").asText()).isEqualTo("crown");
      assertThat(storage.progress().profile("test", "cfe0f37cea8582f15b4815b682d98df2").join())
          .isEqualTo(object("{'coins': 5}"));
    }
  }

  @Test
  void anotherFormatIsNotGuessedAt() {
    byte[] snapshot = table.room.snapshot(table.now);
    snapshot[0] = 4;

    assertThatThrownBy(() -> table.failOver(snapshot)).hasMessageContaining("format 4");
  }
}
