package dev.roomhub.saves.boards;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteBoardsTest extends BoardsContract {
  @TempDir Path folder;

  /** Without waiting for the disk, which only a power cut needs. */
  @Override
  String emptyDatabase() {
    return "jdbc:sqlite:" + folder.resolve("saves.db") + "?synchronous=OFF&busy_timeout=60000";
  }
}
