package dev.roomhub.saves;

import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

class PostgresMaintenanceTest extends MaintenanceContract {
  private static PostgresServer server;

  @BeforeAll
  static void startServer(@TempDir Path folder) throws Exception {
    server = new PostgresServer(folder);
  }

  @AfterAll
  static void stopServer() throws Exception {
    server.crash();
  }

  @Override
  String emptyDatabase() throws SQLException {
    return server.newDatabase();
  }
}
