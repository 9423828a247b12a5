package dev.roomhub.saves;

import dev.roomhub.saves.database.Database;
import dev.roomhub.saves.database.DatabaseException;
import dev.roomhub.saves.database.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;

/**
 * The table of a stopped cluster's rooms, which are only bytes here. Calls block, and throw {@link
 * DatabaseException}.
 */
public final class RoomRows {
  /** Of two rows for one code, the newer has the higher epoch, or else the higher recency. */
  @SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
  public record Row(String code, long epoch, double recency, byte[] entry) {}

  /** So that no transaction runs into the time-out of its connection. */
  private static final int TRANSACTION_BYTES = 4 << 20;

  private static final String LIST =
      "SELECT code, epoch, recency, entry FROM roomhub_stopped_rooms WHERE cluster_name = ?";
  private static final String PUT =
      """
      INSERT INTO roomhub_stopped_rooms (cluster_name, code, epoch, recency, entry) VALUES (?, ?, ?, ?, ?)
      ON CONFLICT (cluster_name, code) DO UPDATE
      SET epoch = excluded.epoch, recency = excluded.recency, entry = excluded.entry
      WHERE (excluded.epoch, excluded.recency) > (roomhub_stopped_rooms.epoch, roomhub_stopped_rooms.recency)
      """;
  private static final String DELETE =
      "DELETE FROM roomhub_stopped_rooms WHERE cluster_name = ? AND code = ? AND (epoch, recency) <= (?, ?)";

  private final Database database;

  RoomRows(Database database) {
    this.database = database;
  }

  public List<Row> list(String cluster) {
    Sql.Row<Row> reader =
        row -> new Row(row.getString(1), row.getLong(2), row.getDouble(3), row.getBytes(4));
    try {
      return database.read(connection -> Sql.list(connection, LIST, reader, cluster));
    } catch (SQLException e) {
      throw DatabaseException.because("The stored rooms cannot be read from the database", e);
    }
  }

  public void putUnlessOlder(String cluster, List<Row> rows) {
    try {
      updateEach(
          PUT,
          rows,
          row -> new Object[] {cluster, row.code(), row.epoch(), row.recency(), row.entry()});
    } catch (SQLException e) {
      throw DatabaseException.because("The rooms cannot be stored in the database", e);
    }
  }

  public void deleteUnlessNewer(String cluster, List<Row> rows) {
    try {
      updateEach(
          DELETE, rows, row -> new Object[] {cluster, row.code(), row.epoch(), row.recency()});
    } catch (SQLException e) {
      throw DatabaseException.because("The stored rooms cannot be deleted from the database", e);
    }
  }

  /** In the order of their codes, since several nodes lock the same rows at once. */
  private void updateEach(String sql, List<Row> rows, Function<Row, Object[]> values)
      throws SQLException {
    Iterator<Row> left = rows.stream().sorted(Comparator.comparing(Row::code)).iterator();
    while (left.hasNext()) {
      List<Object[]> some = new ArrayList<>();
      for (int bytes = 0; left.hasNext() && bytes < TRANSACTION_BYTES; ) {
        Row row = left.next();
        some.add(values.apply(row));
        bytes += row.entry().length;
      }
      database.transaction(
          connection -> {
            Sql.updateEach(connection, sql, some);
            return true;
          });
    }
  }
}
