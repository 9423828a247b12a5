package dev.roomhub.saves.profiles;

import dev.roomhub.progress.Entry;
import dev.roomhub.progress.NotStored;
import dev.roomhub.progress.Score;
import dev.roomhub.progress.Sync;
import dev.roomhub.saves.boards.SqlBoards;
import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.StorageUsage;
import dev.roomhub.state.ObjectValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The transaction of a {@link Sync}. */
public final class RoomSync {
  private final Dialect dialect;
  private final StorageUsage usage;
  private final Leases leases;
  private final Journals journals;

  public RoomSync(Dialect dialect, StorageUsage usage, Leases leases) {
    this.dialect = dialect;
    this.usage = usage;
    this.leases = leases;
    journals = new Journals(dialect);
  }

  public Sync.Answer run(Connection connection, Sync sync) throws SQLException {
    Set<String> persons = new HashSet<>(sync.leases().keySet());
    sync.entries().forEach(entry -> entry.changes().forEach(each -> persons.add(each.person())));
    lock(connection, sync, persons);
    for (Map.Entry<String, String> user : sync.guests().entrySet()) {
      Adoption adoption = new Adoption(sync.namespace(), user.getValue(), user.getKey());
      if (adoption.isDue(connection)) {
        adoption.run(connection, dialect, leases);
      }
    }

    ProfileRows profiles = new ProfileRows(connection, sync.namespace(), persons);
    Journals.Position before = journals.read(connection, sync.room());
    List<Score> scores = new ArrayList<>();
    Journals.Position after = apply(sync.entries(), before, profiles, scores);
    if (after.applied() > before.applied()) {
      journals.write(connection, sync.room(), after);
    }
    Set<String> held = leases.settle(connection, sync, persons);
    long grown = profiles.write();
    if (!scores.isEmpty()) {
      grown += SqlBoards.record(connection, sync.namespace(), scores);
    }
    boolean isFull = usage.isFull(StorageUsage.add(connection, grown));

    Map<String, ObjectValue> now = new HashMap<>();
    persons.forEach(person -> now.put(person, profiles.get(person)));
    return new Sync.Answer(after.applied(), refusedOf(sync.entries(), after), now, held, isFull);
  }

  private void lock(Connection connection, Sync sync, Set<String> persons) throws SQLException {
    List<String> names = new ArrayList<>(persons);
    names.add(sync.room());
    names.addAll(sync.guests().keySet());
    names.addAll(sync.guests().values());
    sync.entries().forEach(entry -> entry.scores().forEach(score -> names.add(score.person())));
    dialect.lock(connection, names);
  }

  /** Applies the new entries to {@code profiles}, and adds their scores to {@code scores}. */
  private static Journals.Position apply(
      List<Entry> entries, Journals.Position from, ProfileRows profiles, List<Score> scores) {
    long applied = from.applied();
    Map<Long, NotStored.Reason> refused = new HashMap<>(from.refused());
    for (Entry entry : entries) {
      if (entry.number() > applied) {
        applied = entry.number();
        try {
          entry.applyTo(profiles::get).forEach(profiles::put);
          scores.addAll(entry.scores());
        } catch (NotStored refusal) {
          refused.put(entry.number(), refusal.reason());
        }
      }
    }
    return new Journals.Position(applied, refused);
  }

  private static Map<Long, NotStored.Reason> refusedOf(
      List<Entry> entries, Journals.Position position) {
    Map<Long, NotStored.Reason> refused = new HashMap<>();
    for (Entry entry : entries) {
      NotStored.Reason reason = position.refused().get(entry.number());
      if (reason != null) {
        refused.put(entry.number(), reason);
      }
    }
    return refused;
  }
}
