package dev.roomhub.cluster.store;

import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.saves.RoomRows;
import dev.roomhub.saves.database.DatabaseException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A stopped cluster's rooms in the database that its nodes share. */
public final class DatabaseRooms implements RoomStore {
  /** A database that is restarting may be back by then, and the stop still ends within its 30 s. */
  private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(8);

  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  private final RoomRows rows;
  private final String cluster;

  /**
   * @param cluster its name, since several may share a database
   */
  public DatabaseRooms(RoomRows rows, String cluster) {
    this.rows = rows;
    this.cluster = cluster;
  }

  /** Rows of a later release's format are left for that release. */
  @Override
  public Map<String, RoomEntry> read() throws IOException {
    Map<String, RoomEntry> entries = new HashMap<>();
    try {
      for (RoomRows.Row row : rows.list(cluster)) {
        if (RoomEntry.readable(row.entry())) {
          entries.put(row.code(), RoomEntry.decode(row.entry()));
        }
      }
    } catch (DatabaseException e) {
      throw new IOException(e.getMessage(), e);
    }
    return entries;
  }

  /** A room must come back only once. */
  @Override
  public void adopted(Map<String, RoomEntry> entries) throws IOException {
    try {
      rows.deleteUnlessNewer(cluster, rowsOf(entries));
    } catch (DatabaseException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void write(Map<String, RoomEntry> entries) throws IOException {
    List<RoomRows.Row> all = rowsOf(entries);
    long since = System.nanoTime();
    while (true) {
      try {
        rows.putUnlessOlder(cluster, all);
        return;
      } catch (DatabaseException e) {
        if (entries.values().stream().noneMatch(RoomEntry::restorable)) {
          return;
        }
        if (System.nanoTime() - since > PATIENCE_NANOS) {
          throw new IOException(e.getMessage(), e);
        }
        LockSupport.parkNanos(RETRY_NANOS);
      }
    }
  }

  private static List<RoomRows.Row> rowsOf(Map<String, RoomEntry> entries) {
    List<RoomRows.Row> all = new ArrayList<>();
    entries.forEach(
        (code, entry) ->
            all.add(new RoomRows.Row(code, entry.epoch(), entry.recency(), entry.encode())));
    return all;
  }

  @Override
  public void close() {}
}
