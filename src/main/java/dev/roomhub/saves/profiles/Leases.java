package dev.roomhub.saves.profiles;

import dev.roomhub.progress.Sync;
import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.Sql;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Which room may spend from each profile. Whoever changes a lease holds its person's lock. */
public final class Leases {
  /** How long a lease counts as wanted after it was asked for. */
  private static final long WANTED_MS = 3_000;

  /** Asking again sooner than this writes nothing. */
  private static final long ASK_AGAIN_MS = 1_000;

  /** A room that asks for long may only have been unlucky, while the lease went between others. */
  private static final long SEIZE_AFTER_MS = 5_000;

  private static final int MOST_WANTED = 4096;

  private static final String SELECT = "SELECT person, room, epoch FROM roomhub_leases";
  private static final String OF_PERSON = " WHERE namespace = ? AND person = ?";
  private static final String RELEASE = "DELETE FROM roomhub_leases" + OF_PERSON;

  public record Lease(String person, String room, long epoch) {}

  private static final Sql.Row<Lease> LEASE =
      row -> new Lease(row.getString(1), row.getString(2), row.getLong(3));

  private final String isOld;
  private final String take;
  private final String want;
  private final String wanted;

  public Leases(Dialect dialect) {
    isOld =
        "%s %s AND taken_at < %s - %s".formatted(SELECT, OF_PERSON, dialect.now, SEIZE_AFTER_MS);
    take =
        """
        INSERT INTO roomhub_leases (namespace, person, room, epoch, taken_at)
        VALUES (?, ?, ?, ?, %s)
        ON CONFLICT (person, namespace) DO UPDATE
        SET room = excluded.room, epoch = excluded.epoch, taken_at = excluded.taken_at,
          wanted_at = CASE WHEN roomhub_leases.room = excluded.room THEN roomhub_leases.wanted_at END
        """
            .formatted(dialect.now);
    want =
        "UPDATE roomhub_leases SET wanted_at = %1$s %2$s AND coalesce(wanted_at, 0) < %1$s - %3$s"
            .formatted(dialect.now, OF_PERSON, ASK_AGAIN_MS);
    wanted =
        "%s WHERE wanted_at > %s - %s ORDER BY wanted_at DESC LIMIT %s"
            .formatted(SELECT, dialect.now, WANTED_MS, MOST_WANTED);
  }

  /** Does what the room asks. Gives those of the persons whose lease it then has. */
  Set<String> settle(Connection connection, Sync sync, Collection<String> persons)
      throws SQLException {
    Map<String, Lease> leases =
        Sql.ofPersons(connection, SELECT, LEASE, sync.namespace(), persons).stream()
            .collect(Collectors.toMap(Lease::person, Function.identity()));
    List<Object[]> taken = new ArrayList<>();
    List<Object[]> released = new ArrayList<>();
    List<String> asked = new ArrayList<>();
    Set<String> held = new HashSet<>();
    for (String person : persons) {
      Lease lease = leases.get(person);
      Sync.Lease wish = sync.leases().get(person);
      boolean isOfRoom = lease != null && lease.room().equals(sync.room());
      boolean isOwn = lease != null && isOfRoom && lease.epoch() <= sync.epoch();
      boolean seizes =
          wish == Sync.Lease.SEIZE
              && !Sql.list(connection, isOld, LEASE, sync.namespace(), person).isEmpty();
      if (wish == Sync.Lease.RELEASE) {
        if (isOwn) {
          released.add(new Object[] {sync.namespace(), person});
        }
      } else if (isOwn || (wish != null && !isOfRoom && (lease == null || seizes))) {
        held.add(person);
        if (!new Lease(person, sync.room(), sync.epoch()).equals(lease)) {
          taken.add(new Object[] {sync.namespace(), person, sync.room(), sync.epoch()});
        }
      } else if ((wish == Sync.Lease.ASK || wish == Sync.Lease.SEIZE) && !isOfRoom) {
        asked.add(person);
      }
    }
    Sql.updateEach(connection, take, taken);
    Sql.updateEach(connection, RELEASE, released);
    want(connection, sync.namespace(), asked);
    return held;
  }

  public void want(Connection connection, String namespace, List<String> persons)
      throws SQLException {
    Sql.updateEach(
        connection,
        want,
        persons.stream().map(person -> new Object[] {namespace, person}).toList());
  }

  /** Those of all rooms that were asked for lately. */
  public List<Lease> wanted(Connection connection) throws SQLException {
    return Sql.list(connection, wanted, LEASE);
  }
}
