package dev.roomhub.saves.database;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Statements with their parameters, in one call. */
public final class Sql {
  /** How many persons one statement asks about. */
  private static final int CHUNK = 256;

  public interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  private Sql() {}

  /** Gives the number of rows that it changed. */
  public static int update(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      return statement.executeUpdate();
    }
  }

  /** One statement for each array of values, sent together. */
  public static void updateEach(Connection connection, String sql, List<Object[]> rows)
      throws SQLException {
    if (rows.isEmpty()) {
      return;
    }
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (Object[] values : rows) {
        bind(statement, values);
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }

  public static <T> List<T> list(Connection connection, String sql, Row<T> reader, Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, values);
      try (ResultSet row = statement.executeQuery()) {
        List<T> rows = new ArrayList<>();
        while (row.next()) {
          rows.add(reader.read(row));
        }
        return rows;
      }
    }
  }

  public static <T> Optional<T> first(
      Connection connection, String sql, Row<T> reader, Object... values) throws SQLException {
    return list(connection, sql, reader, values).stream().findFirst();
  }

  /** Of a query that gives one. */
  public static long number(Connection connection, String sql, Object... values)
      throws SQLException {
    return list(connection, sql, row -> row.getLong(1), values).get(0);
  }

  /** Runs a {@code select} that has no condition yet for those persons' rows in a namespace. */
  public static <T> List<T> ofPersons(
      Connection connection,
      String select,
      Row<T> reader,
      String namespace,
      Collection<String> persons)
      throws SQLException {
    return ofPersons(connection, select, reader, "namespace", namespace, persons);
  }

  /** The same, for their rows that have that value in that column. */
  public static <T> List<T> ofPersons(
      Connection connection,
      String select,
      Row<T> reader,
      String column,
      Object value,
      Collection<String> persons)
      throws SQLException {
    List<String> all = List.copyOf(persons);
    List<T> rows = new ArrayList<>();
    for (int from = 0; from < all.size(); from += CHUNK) {
      List<Object> values = new ArrayList<>(all.subList(from, Math.min(all.size(), from + CHUNK)));
      String marks = String.join(",", Collections.nCopies(values.size(), "?"));
      values.add(value);
      String sql = select + " WHERE person IN (" + marks + ") AND " + column + " = ?";
      rows.addAll(list(connection, sql, reader, values.toArray()));
    }
    return rows;
  }

  private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      statement.setObject(i + 1, values[i]);
    }
  }
}
