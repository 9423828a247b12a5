package dev.roomhub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class RoomHubTest {
  private static String read(String url) throws IOException {
    try (InputStream in = URI.create(url).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  @Test
  void aKeyOrADatabaseThatWouldBeServedStopsTheStart(@TempDir Path games) throws IOException {
    Path game = Files.createDirectory(games.resolve("mine"));
    Path key = Files.writeString(game.resolve("key.txt"), "k".repeat(32));
    for (String option : List.of("--auth-key=" + key, "--db=jdbc:sqlite:" + game + "/saves.db")) {
      assertThatThrownBy(
              () -> RoomHub.start("--port=0", "--data=" + game, "--games=" + games, option))
          .hasMessageContainingAll(option.split("=", 2)[0], "anyone could download it");
    }
  }

  @Test
  void aWrongOptionIsAStartupException() {
    assertThatThrownBy(() -> RoomHub.start("--port=eighty"))
        .isInstanceOf(StartupException.class)
        .hasMessageContaining("is not a port");
  }

  @Test
  @Timeout(120)
  void anotherProgramStartsAndClosesAHub(@TempDir Path data) throws IOException {
    RoomHub hub = RoomHub.start("--port", "0", "--data", data.toString());
    try (hub) {
      assertThat(read(hub.url() + "readyz")).isEqualTo("ready\n");
      assertThat(data.resolve("roomhub.db")).isRegularFile();
    }
    hub.close();

    assertThatThrownBy(() -> read(hub.url())).isInstanceOf(ConnectException.class);
  }
}
