package dev.roomhub.saves;

import dev.roomhub.saves.boards.BoardRanges;
import dev.roomhub.saves.boards.BoardRow;
import dev.roomhub.saves.boards.Ranking;
import dev.roomhub.saves.boards.RankingRows;
import dev.roomhub.saves.boards.SqlBoards;
import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.saves.database.StorageUsage;
import dev.roomhub.saves.profiles.Leases;
import dev.roomhub.saves.profiles.ProfileRows;
import dev.roomhub.state.ObjectValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** Deletes what is stored about one person. Each method is all of a transaction. */
record Erasure(Connection connection, Dialect dialect, String person) {
  private static final String LOCK_SAVES =
      """
      UPDATE roomhub_saves SET bytes = bytes WHERE owner = ?
      RETURNING namespace, slot, bytes, data IS NOT NULL
      """;

  /** The rows stay, or their claim numbers would start again and an old room's would work. */
  private static final String CLEAR_SAVES =
      """
      UPDATE roomhub_saves SET claim = claim + 1, epoch = 0, version = NULL, data = NULL, bytes = 0
      WHERE owner = ? AND slot = ? AND namespace = ?
      """;

  private static final String NAMESPACES =
      """
      SELECT namespace FROM roomhub_profiles WHERE person = ?
      UNION SELECT namespace FROM roomhub_leases WHERE person = ?
      """;

  private record Save(String namespace, String slot, long bytes, boolean hasData) {}

  Maintenance.Erased everything() throws SQLException {
    dialect.lock(connection, List.of(person));
    List<Save> saves = clearSaves();
    long grown = -saves.stream().mapToLong(Save::bytes).sum();
    int profiles = 0;
    for (String namespace :
        Sql.list(connection, NAMESPACES, row -> row.getString(1), person, person)) {
      long change = deleteProfile(namespace);
      profiles += change < 0 ? 1 : 0;
      grown += change;
    }
    int rows = 0;
    for (Ranking ranking : Ranking.allWith(connection, person)) {
      long change = deleteRow(ranking);
      rows += change < 0 ? 1 : 0;
      grown += change;
    }
    StorageUsage.add(connection, grown);
    return new Maintenance.Erased(
        (int) saves.stream().filter(Save::hasData).count(), profiles, rows);
  }

  /** False if there was none. */
  boolean profile(String namespace) throws SQLException {
    dialect.lock(connection, List.of(person));
    return giveBack(deleteProfile(namespace));
  }

  /** False if there was none. */
  boolean row(Maintenance.BoardAt board) throws SQLException {
    dialect.lock(connection, List.of(person));
    Optional<Ranking> ranking = board.ranking(connection);
    return ranking.isPresent() && giveBack(deleteRow(ranking.get()));
  }

  private boolean giveBack(long grown) throws SQLException {
    StorageUsage.add(connection, grown);
    return grown < 0;
  }

  private List<Save> clearSaves() throws SQLException {
    Sql.Row<Save> reader =
        row -> new Save(row.getString(1), row.getString(2), row.getLong(3), row.getBoolean(4));
    List<Save> saves = Sql.list(connection, LOCK_SAVES, reader, person);
    Sql.updateEach(
        connection,
        CLEAR_SAVES,
        saves.stream().map(save -> new Object[] {person, save.slot(), save.namespace()}).toList());
    return saves;
  }

  /** A room that has the lease is told that it is wanted, and so lets go of its copy. */
  private long deleteProfile(String namespace) throws SQLException {
    ProfileRows rows = new ProfileRows(connection, namespace, List.of(person));
    rows.put(person, ObjectValue.EMPTY);
    new Leases(dialect).want(connection, namespace, List.of(person));
    return rows.write();
  }

  private long deleteRow(Ranking ranking) throws SQLException {
    SqlBoards.takeTurn(connection, ranking.namespace());
    RankingRows rows = new RankingRows(connection, ranking);
    Optional<BoardRow> row = rows.of(person);
    return row.isPresent() ? rows.delete(List.of(row.get()), BoardRanges.MAX_ROWS) : 0;
  }
}
