package dev.roomhub.saves;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.saves.database.Sql;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What every database must do with profiles, leases and a first sign-in. */
@Timeout(120)
abstract class ProgressContract
    implements ProfilesContract, SyncContract, LeasesContract, AdoptionContract {
  private String url;
  private Storage storage;

  abstract String emptyDatabase() throws Exception;

  @Override
  public String url() {
    return url;
  }

  @Override
  public Storage storage() {
    return storage;
  }

  @BeforeEach
  void open() throws Exception {
    url = emptyDatabase();
    storage = Storage.open(url, Long.MAX_VALUE);
  }

  @AfterEach
  void close() {
    storage.close();
  }

  @Override
  public void reopen(long maxBytes) {
    storage.close();
    storage = Storage.open(url, maxBytes);
  }

  @Test
  void theFirstSchemaKeepsItsSavesAndItsReleaseStillStartsAfterwards(@TempDir Path folder)
      throws Exception {
    url = emptyDatabase();
    Flyway released = releasedFlyway(folder);
    assertThat(released.migrate().migrationsExecuted).isEqualTo(1);
    try (Connection connection = DriverManager.getConnection(url)) {
      Sql.update(
          connection,
          "INSERT INTO roomhub_saves VALUES ('cave', 'main', 'ann', 4, 2, '1', '[7]', 3)");
      Sql.update(connection, "UPDATE roomhub_usage SET bytes = 515");
    }

    reopen(Long.MAX_VALUE);

    patch("ann", "{'a':1}");
    assertThat(used()).isEqualTo(515 + 519);
    assertThat(storage.saves().claim(new Saves.Key(GAME, "main", "ann")).join())
        .isEqualTo(new Saves.Claim(5, new Saves.Saved("[7]", "1")));
    assertThat(releasedFlyway(folder).migrate().migrationsExecuted).isZero();
  }

  /** As 0.1.0 sets it up, with the one migration that it has. */
  private Flyway releasedFlyway(Path folder) throws IOException {
    try (InputStream first = Storage.class.getResourceAsStream("schema/V1__saves.sql")) {
      Files.write(folder.resolve("V1__saves.sql"), first.readAllBytes());
    }
    return Flyway.configure()
        .dataSource(url, null, null)
        .locations("filesystem:" + folder)
        .failOnMissingLocations(true)
        .table("roomhub_schema")
        .baselineOnMigrate(true)
        .baselineVersion("0")
        .load();
  }
}
