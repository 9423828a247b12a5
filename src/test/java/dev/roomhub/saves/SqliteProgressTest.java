package dev.roomhub.saves;

import static dev.roomhub.saves.ProgressCalls.json;
import static dev.roomhub.saves.ProgressCalls.reward;
import static dev.roomhub.saves.ProgressCalls.writing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roomhub.saves.database.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteProgressTest extends ProgressContract {
  @TempDir Path folder;

  @Override
  String emptyDatabase() throws IOException {
    return "jdbc:sqlite:" + Files.createTempDirectory(folder, "hub").resolve("saves.db");
  }

  @Override
  public void blockWriters(Connection connection) throws SQLException {
    Sql.update(connection, "BEGIN EXCLUSIVE");
  }

  @Override
  public Object writeMark() throws IOException {
    return Files.size(Path.of(Storage.fileOf(url()) + "-wal"));
  }

  @Test
  void aFullQueueOfPatchesKeepsNeitherSavesNorSyncsOut() throws SQLException {
    CompletableFuture<Long> patchesBeforeBoth;
    try (Connection other = DriverManager.getConnection(url())) {
      blockWriters(other);
      List<CompletableFuture<Integer>> patches =
          IntStream.range(0, 4_200)
              .mapToObj(i -> store().patch(GAME, "ann", List.of(json("{'n':" + i + "}"))))
              .toList();
      assertThatThrownBy(() -> patches.get(4_199).getNow(null)).hasMessageContaining("Too many");

      patchesBeforeBoth =
          CompletableFuture.allOf(
                  storage().saves().claim(new Saves.Key(GAME, "main", "bo")),
                  store().sync(writing("room", List.of(reward(1, List.of("bo"))))))
              .thenApply(
                  both ->
                      patches.stream()
                          .filter(patch -> patch.isDone() && !patch.isCompletedExceptionally())
                          .count());
    }

    assertThat(patchesBeforeBoth.join()).isLessThan(2_000);
  }
}
