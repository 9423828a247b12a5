package dev.roomhub.saves;

import static dev.roomhub.saves.Saves.Outcome.WRITTEN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.roomhub.saves.Saves.Saved;
import dev.roomhub.saves.database.DatabaseException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PostgresSavesTest extends SavesContract {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);

  @RegisterExtension static final PostgresServer server = new PostgresServer();

  @Override
  String emptyDatabase() throws SQLException {
    return server.newDatabase();
  }

  @Test
  void savesFailWhileTheServerIsDownAndWorkOnceItIsBack() throws Exception {
    long claim = claim();
    saves.write(KEY, claim, 1, "\"before\"", "1").join();

    server.crash();
    try {
      List<CompletableFuture<Saves.Outcome>> writes =
          Stream.generate(() -> saves.write(KEY, claim, 1, "\"lost\"", "1")).limit(100).toList();
      assertThat(writes.get(99))
          .failsWithin(Duration.ofSeconds(12))
          .withThrowableThat()
          .withCauseInstanceOf(DatabaseException.class);
      assertThat(writes).allMatch(CompletableFuture::isCompletedExceptionally);
      assertThatThrownBy(() -> Storage.open(url, Long.MAX_VALUE))
          .hasMessageContainingAll("Cannot open the database", "refused")
          .hasMessageNotContaining(PostgresServer.PASSWORD);
    } finally {
      server.start();
    }

    await().atMost(TIMEOUT).ignoreExceptions().until(() -> saves.peek(KEY).join().isPresent());
    Saves.Claim again = saves.claim(KEY).join();
    assertThat(again.saved()).isEqualTo(new Saved("\"before\"", "1"));
    assertThat(saves.write(KEY, again.number(), 1, "\"after\"", "1").join()).isEqualTo(WRITTEN);
  }

  @Test
  void aWriteThatGetsNoAnswerFailsAndDoesNotUndoALaterOne() throws SQLException {
    long claim = claim();
    try (Connection other = DriverManager.getConnection(url);
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("LOCK TABLE roomhub_saves");

      assertThat(saves.write(KEY, claim, 1, "\"stuck\"", "1"))
          .failsWithin(TIMEOUT)
          .withThrowableThat()
          .withCauseInstanceOf(DatabaseException.class);
    }

    assertThat(saves.write(KEY, claim, 1, "\"later\"", "1").join()).isEqualTo(WRITTEN);
    assertThat(saves.claim(KEY).join().saved()).isEqualTo(new Saved("\"later\"", "1"));
  }

  @Test
  void aWrongPasswordIsReportedButNotShown() {
    assertThatThrownBy(() -> Storage.open(url + "-wrong", Long.MAX_VALUE))
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining(PostgresServer.PASSWORD)
        .hasNoCause();
  }

  @Test
  void theDatabaseMayHoldOtherTables() throws SQLException {
    String shared = emptyDatabase();
    try (Connection other = DriverManager.getConnection(shared);
        Statement statement = other.createStatement()) {
      statement.execute("CREATE TABLE saves (id INT)");
    }
    try (Storage guest = Storage.open(shared, Long.MAX_VALUE)) {
      assertThat(guest.saves().claim(KEY).join().number()).isEqualTo(1);
    }
  }
}
