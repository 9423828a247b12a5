package dev.roomhub.saves;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.saves.database.DatabaseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteSavesTest extends SavesContract {
  @TempDir Path folder;

  @Override
  String emptyDatabase() throws IOException {
    return "jdbc:sqlite:" + Files.createTempDirectory(folder, "a b").resolve("new/saves.db");
  }

  /** Saves a rising number for ever, and prints each one that was acknowledged. */
  static final class Counter {
    public static void main(String[] args) {
      Storage storage = Storage.open(args[0], Long.MAX_VALUE);
      Saves saves = storage.saves();
      long claim = saves.claim(KEY).join().number();
      for (int n = 1; !System.out.checkError(); n++) {
        saves.write(KEY, claim, 1, Integer.toString(n), "1").join();
        System.out.println(n);
      }
      storage.close();
    }

    private Counter() {}
  }

  @Test
  void anAcknowledgedSaveSurvivesAKilledProcess() throws Exception {
    storage.close();
    Process counter =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Counter.class.getName(),
                url)
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try {
      assertThat(counter.inputReader(UTF_8).lines().limit(20)).endsWith("20");
    } finally {
      counter.destroyForcibly().waitFor();
    }

    open(Long.MAX_VALUE);
    assertThat(Integer.parseInt(saves.claim(KEY).join().saved().json())).isGreaterThanOrEqualTo(20);
  }

  @Test
  void aFullQueueRefusesAtOnceAndEmptiesAgain() throws Exception {
    long claim = claim();
    String large = "1".repeat(512 * 1024);
    List<CompletableFuture<Saves.Outcome>> writes;
    try (Connection other = DriverManager.getConnection(url);
        Statement lock = other.createStatement()) {
      lock.execute("BEGIN IMMEDIATE");
      writes = Stream.generate(() -> saves.write(KEY, claim, 1, large, "1")).limit(40).toList();

      assertThat(writes.get(0)).isNotDone();
      assertThatThrownBy(() -> writes.get(39).getNow(null)).hasMessageContaining("Too many saves");
    }
    writes.forEach(write -> write.exceptionally(refused -> null).join());

    assertThat(saves.write(KEY, claim, 1, large, "1").join()).isEqualTo(Saves.Outcome.WRITTEN);
  }

  @Test
  void aFileThatIsNoDatabaseIsRefusedAndLeftAlone() throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes ".repeat(100));

    assertThatThrownBy(() -> Storage.open("jdbc:sqlite:" + notes, Long.MAX_VALUE))
        .isInstanceOf(DatabaseException.class)
        .hasMessageContainingAll("notes.txt", "not a database");
    assertThat(notes).hasContent("my notes ".repeat(100));
  }
}
