package dev.roomhub.saves.database;

import java.sql.Connection;
import java.sql.SQLException;

/**
 * The size of all saves, profiles and boards, kept in one row. Every writer may need that row, so a
 * transaction changes it after it has taken its other locks.
 */
public final class StorageUsage {
  /** What the row of a save or a profile, with its index entries, counts for besides the data. */
  public static final long ROW_BYTES = 512;

  private static final String ADD = "UPDATE roomhub_usage SET bytes = bytes + ? RETURNING bytes";

  private final Database database;
  private final long maxBytes;

  public StorageUsage(Database database, long maxBytes) {
    this.database = database;
    this.maxBytes = maxBytes;
  }

  /** Whatever the limit. Gives the new total. */
  public static long add(Connection connection, long bytes) throws SQLException {
    return bytes == 0
        ? Sql.number(connection, "SELECT bytes FROM roomhub_usage")
        : Sql.number(connection, ADD, bytes);
  }

  /** False if that is growth past the limit, which the caller then has to roll back. */
  public boolean addIfItFits(Connection connection, long bytes) throws SQLException {
    if (bytes == 0) {
      return true;
    }
    long total = add(connection, bytes);
    return bytes < 0 || (total <= maxBytes && !database.diskIsNearlyFull());
  }

  public boolean isFull(long total) {
    return total >= maxBytes || database.diskIsNearlyFull();
  }
}
