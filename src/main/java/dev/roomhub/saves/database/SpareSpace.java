package dev.roomhub.saves.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * SQLite deletes its working files when it closes, and needs them to open. A file holds their place
 * meanwhile, so that a hub starts on a disk that has filled up.
 */
final class SpareSpace {
  private static final Logger LOG = LoggerFactory.getLogger(SpareSpace.class);

  /** The 32 KB of the log's index, and some pages of the log. */
  private static final int BYTES = 64 * 1024;

  private SpareSpace() {}

  static void hold(Path database) {
    try {
      Files.write(beside(database), new byte[BYTES]);
    } catch (IOException full) {
      LOG.debug("No space is held for {}", database, full);
    }
  }

  static void free(Path database) throws IOException {
    Files.deleteIfExists(beside(database));
  }

  private static Path beside(Path database) {
    return Path.of(database + ".spare");
  }
}
