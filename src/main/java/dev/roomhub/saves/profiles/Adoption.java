package dev.roomhub.saves.profiles;

import dev.roomhub.saves.boards.SqlBoards;
import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.Sql;
import dev.roomhub.saves.database.StorageUsage;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** The move of all that a guest has in a namespace to a user who has nothing there. */
public record Adoption(String namespace, String guest, String user) {
  private static final String SAVES_OF = " WHERE namespace = ? AND owner = ? AND data IS NOT NULL";

  private static final String LOCK_SAVES =
      "UPDATE roomhub_saves SET bytes = bytes WHERE namespace = ? AND owner IN (?, ?)";

  /** A row for each slot, as a first claim would make it. */
  private static final String ADD_SLOTS =
      "INSERT INTO roomhub_saves (namespace, slot, owner, claim)"
          + " SELECT namespace, slot, ?, 1 FROM roomhub_saves"
          + SAVES_OF
          + " ON CONFLICT (namespace, slot, owner) DO NOTHING";

  /** Both keys get a new claim number, so that no room which has an older one writes to either. */
  private static final String COPY_SAVES =
      """
      UPDATE roomhub_saves AS own
      SET claim = own.claim + 1, epoch = 0,
        version = guest.version, data = guest.data, bytes = guest.bytes
      FROM roomhub_saves AS guest
      WHERE own.namespace = ? AND own.owner = ? AND own.data IS NULL
        AND guest.namespace = own.namespace AND guest.slot = own.slot
        AND guest.owner = ? AND guest.data IS NOT NULL
      """;

  private static final String CLEAR_SAVES =
      "UPDATE roomhub_saves SET claim = claim + 1, epoch = 0, data = NULL, bytes = 0" + SAVES_OF;

  public boolean isDue(Connection connection) throws SQLException {
    return !hasAnything(connection, user) && hasAnything(connection, guest);
  }

  /** False if it is no longer due. */
  public boolean run(Connection connection, Dialect dialect, Leases leases) throws SQLException {
    List<String> both = List.of(guest, user);
    dialect.lock(connection, both);
    Sql.update(connection, LOCK_SAVES, namespace, guest, user);
    if (!isDue(connection)) {
      return false;
    }
    int newRows = Sql.update(connection, ADD_SLOTS, user, namespace, guest);
    int copied = Sql.update(connection, COPY_SAVES, namespace, user, guest);
    if (Sql.update(connection, CLEAR_SAVES, namespace, guest) != copied) {
      // Only rows that were there could be locked.
      throw new SQLException("a first save was written during a sign-in");
    }
    ProfileRows.move(connection, namespace, guest, user);
    leases.want(connection, namespace, both);
    SqlBoards.move(connection, namespace, guest, user);
    StorageUsage.add(connection, newRows * StorageUsage.ROW_BYTES);
    return true;
  }

  private boolean hasAnything(Connection connection, String person) throws SQLException {
    String saves = "SELECT count(*) FROM roomhub_saves" + SAVES_OF;
    return ProfileRows.exists(connection, namespace, person)
        || Sql.number(connection, saves, namespace, person) > 0
        || SqlBoards.hasRows(connection, namespace, person);
  }
}
