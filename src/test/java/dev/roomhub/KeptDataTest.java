package dev.roomhub;

import static dev.roomhub.gateway.TestPage.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.gateway.TestPage;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.binary.MessageType;
import dev.roomhub.saves.Saves;
import dev.roomhub.saves.Storage;
import dev.roomhub.state.ObjectValue;
import dev.roomhub.state.Values;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/**
 * A data folder in the first format still opens whole. Operators keep such folders across upgrades,
 * so its files are never made anew: a new format gets a folder beside it.
 */
@ExtendWith(VertxExtension.class)
class KeptDataTest {
  private static final String ANN = "p7912261b5d3d2206";
  private static final String ZOE = "p4173691aacd0b543";
  private static final String CY = "p4179fd1211b94219";

  @TempDir Path data;

  @BeforeEach
  void copyTheFolder() throws IOException {
    for (String name : List.of("roomhub.db", "stopped-1.rooms")) {
      Files.copy(Path.of("src/test/kept-data/1", name), data.resolve(name));
    }
  }

  private static JsonObject resume(int person) {
    JsonObject spec =
        JsonObject.of("namespace", "test", "cup", true, "teams", 2)
            .put("player", JsonObject.of("x", JsonArray.of(0, 100)));
    return JsonObject.of("t", "join", "protocol", 1, "spec", spec, "code", "KEPT", "dial", 2)
        .put("person", "a person's secret " + person)
        .put("page", "page 0 of " + person)
        .put("resume", true);
  }

  private static List<Object> column(JsonArray rows, String name) {
    return rows.stream().map(row -> ((JsonObject) row).getValue(name)).toList();
  }

  @Test
  void theSaveIsThereWithItsClaimNumber() {
    var anns = new Saves.Key("test", "main", "cfe0f37cea8582f15b4815b682d98df2");

    try (Storage storage =
        Storage.open("jdbc:sqlite:" + data.resolve("roomhub.db"), Long.MAX_VALUE)) {
      assertThat(storage.saves().claim(anns).join())
          .isEqualTo(new Saves.Claim(3, new Saves.Saved("{\"level\":\"the caves\"}", "1")));
    }
  }

  @Test
  void theDatabaseGainsProfilesAndASignInTakesTheOldSaveAlong() {
    String ann = "cfe0f37cea8582f15b4815b682d98df2";
    ObjectValue profile = Values.object("{'coins':1}");

    try (Storage storage =
        Storage.open("jdbc:sqlite:" + data.resolve("roomhub.db"), Long.MAX_VALUE)) {
      storage.progress().patch("test", ann, List.of(profile)).join();
      storage.progress().adopt("test", ann, "user-ann").join();

      assertThat(storage.progress().profile("test", "user-ann").join()).isEqualTo(profile);
      assertThat(storage.saves().claim(new Saves.Key("test", "main", "user-ann")).join().saved())
          .isEqualTo(new Saves.Saved("{\"level\":\"the caves\"}", "1"));
    }
  }

  @Test
  void theStoredRoomGoesOnWithItsMatch(Vertx vertx) {
    try (RoomHub hub = RoomHub.start("--port=0", "--data=" + data)) {
      TestPage ann = new TestPage(vertx, hub);
      TestPage zoe = new TestPage(vertx, hub);
      JsonObject room = ann.send(resume(0)).next("room");

      assertThat(ann.welcome().getString("token")).isEqualTo("99170fbb183477a35a94c9bf390b7702");
      assertThat(ann.welcome().getJsonObject("applied").getInteger("2")).isEqualTo(1);
      assertThat(room.getMap())
          .containsEntry("private", true)
          .containsEntry("host", ANN)
          .containsEntry("leader", ANN)
          .containsEntry("match", 2)
          .containsEntry("phase", "playing");
      assertThat(room.getJsonArray("seats")).containsExactly(ANN, ZOE);
      JsonArray players = room.getJsonArray("players");
      assertThat(column(players, "name")).containsExactly("Ann", "Zoë", "Cy");
      assertThat(column(players, "team")).containsExactly(0, 1, 0);
      assertThat(column(room.getJsonObject("cup").getJsonArray("matches"), "winner"))
          .containsExactly(null, CY, null);
      soon()
          .until(
              () ->
                  List.of("a shared word", "the joker", "a note", "a rock", "the caves").stream()
                      .allMatch(ann::hasSeen));

      zoe.send(resume(1));
      soon().until(() -> zoe.hasSeen("the joker"));

      ann.socket.writeBinaryMessage(Buffer.buffer(new byte[] {MessageType.SAVE, 5, 2}));
      assertThat(ann.next("answer").getBoolean("ok")).as("a save under the old claim").isTrue();

      TestPage removed = new TestPage(vertx, hub).send(resume(3).put("resume", false));
      assertThat(removed.closed().code()).isEqualTo(CloseCode.KICKED.number());
    }
  }
}
