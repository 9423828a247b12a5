package dev.roomhub.saves;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteMaintenanceTest extends MaintenanceContract {
  @TempDir Path folder;

  @Override
  String emptyDatabase() throws IOException {
    return "jdbc:sqlite:" + Files.createTempDirectory(folder, "data").resolve("saves.db");
  }
}
