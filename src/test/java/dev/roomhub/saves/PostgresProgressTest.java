package dev.roomhub.saves;

import static dev.roomhub.progress.Sync.Lease.ASK;
import static dev.roomhub.saves.ProgressCalls.reward;
import static dev.roomhub.saves.ProgressCalls.writing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.roomhub.progress.Sync;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PostgresProgressTest extends ProgressContract {
  @RegisterExtension static final PostgresServer server = new PostgresServer();

  @Override
  String emptyDatabase() throws SQLException {
    return server.newDatabase();
  }

  @Override
  public void blockWriters(Connection connection) throws SQLException {
    connection.setAutoCommit(false);
    Sql.update(connection, "LOCK TABLE roomhub_profiles IN EXCLUSIVE MODE");
  }

  /** A row notes the last transaction that wrote or locked it. */
  @Override
  public Object writeMark() throws SQLException {
    return number(
        """
        SELECT max(greatest(xmin::text::bigint, xmax::text::bigint)) FROM (
          SELECT xmin, xmax FROM roomhub_profiles UNION ALL SELECT xmin, xmax FROM roomhub_leases
          UNION ALL SELECT xmin, xmax FROM roomhub_journals
          UNION ALL SELECT xmin, xmax FROM roomhub_usage) AS marks
        """);
  }

  @Test
  void inAnOutageCallsFailAtOnceAndAfterItAllGoesOn() throws Exception {
    List<String> wanted = new CopyOnWriteArrayList<>();
    store().watch("a", wanted::add);
    lease("a", 1, "ann", ASK);
    Sync sync = writing("a", List.of(reward(1, List.of("ann"))));
    store().sync(sync).join();

    server.crash();
    try {
      await().atMost(SOON).until(() -> store().profile(GAME, "ann").isCompletedExceptionally());
      await().atMost(SOON).until(() -> store().sync(sync).isCompletedExceptionally());
    } finally {
      server.start();
    }

    await().atMost(SOON).ignoreExceptions().until(() -> store().sync(sync).join().applied() == 1);
    await()
        .atMost(SOON)
        .ignoreExceptions()
        .until(() -> !lease("b", 1, "ann", ASK) && !wanted.isEmpty());
    await()
        .atMost(SOON)
        .ignoreExceptions()
        .untilAsserted(() -> assertThat(wins("ann")).isEqualTo(1));
  }
}
