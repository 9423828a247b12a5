package dev.roomhub.web.playground;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStampTest {
  @Test
  void inADataFolderOnlyTheGamesOwnFilesCountAsEdits(@TempDir Path game) throws IOException {
    FolderStamp stamp = new FolderStamp(game);
    String before = stamp.read();
    Path data = Files.createDirectory(game.resolve("data"));
    for (String name :
        List.of("roomhub.db", "roomhub.db-wal", "stopped-1.rooms", "running-1.a.rooms", ".swap")) {
      Files.createFile(data.resolve(name));
    }
    assertThat(stamp.read()).isEqualTo(before);
    Files.createFile(data.resolve("levels.json"));
    assertThat(stamp.read()).isNotEqualTo(before);
  }
}
