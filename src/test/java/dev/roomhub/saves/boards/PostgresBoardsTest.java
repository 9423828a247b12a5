package dev.roomhub.saves.boards;

import dev.roomhub.saves.PostgresServer;
import java.sql.SQLException;
import org.junit.jupiter.api.extension.RegisterExtension;

class PostgresBoardsTest extends BoardsContract {
  @RegisterExtension static final PostgresServer server = new PostgresServer();

  @Override
  String emptyDatabase() throws SQLException {
    return server.newDatabase();
  }
}
