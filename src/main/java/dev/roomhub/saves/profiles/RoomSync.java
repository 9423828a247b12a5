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

/** The transaction of one or more {@link Sync}s of one namespace, which count in their order. */
public final class RoomSync {
  /** What a sync has come to, before the profiles and the total size are final. */
  private record Applied(Sync sync, Journals.Position position, Set<String> held) {}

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

  List<Sync.Answer> run(Connection connection, List<Sync> syncs) throws SQLException {
    String namespace = syncs.get(0).namespace();
    Set<String> persons = new HashSet<>();
    syncs.forEach(sync -> persons.addAll(personsOf(sync)));
    lock(connection, syncs, persons);
    for (Sync sync : syncs) {
      adoptGuests(connection, sync);
    }

    ProfileRows profiles = new ProfileRows(connection, namespace, persons);
    List<Score> scores = new ArrayList<>();
    List<Applied> applied = new ArrayList<>();
    for (Sync sync : syncs) {
      Journals.Position before = journals.read(connection, sync.room());
      Journals.Position after = apply(sync.entries(), before, profiles, scores);
      if (after.applied() > before.applied()) {
        journals.write(connection, sync.room(), after);
      }
      applied.add(new Applied(sync, after, leases.settle(connection, sync, personsOf(sync))));
    }
    long grown = profiles.write();
    if (!scores.isEmpty()) {
      grown += SqlBoards.record(connection, namespace, scores);
    }
    boolean isFull = usage.isFull(StorageUsage.add(connection, grown));
    return applied.stream().map(each -> answer(each, profiles, isFull)).toList();
  }

  private static Set<String> personsOf(Sync sync) {
    Set<String> persons = new HashSet<>(sync.leases().keySet());
    sync.entries().forEach(entry -> entry.changes().forEach(each -> persons.add(each.person())));
    return persons;
  }

  private void lock(Connection connection, List<Sync> syncs, Set<String> persons)
      throws SQLException {
    List<String> names = new ArrayList<>(persons);
    for (Sync sync : syncs) {
      names.add(sync.room());
      names.addAll(sync.guests().keySet());
      names.addAll(sync.guests().values());
      sync.entries().forEach(entry -> entry.scores().forEach(score -> names.add(score.person())));
    }
    dialect.lock(connection, names);
  }

  private void adoptGuests(Connection connection, Sync sync) throws SQLException {
    for (Map.Entry<String, String> user : sync.guests().entrySet()) {
      Adoption adoption = new Adoption(sync.namespace(), user.getValue(), user.getKey());
      if (adoption.isDue(connection)) {
        adoption.run(connection, dialect, leases);
      }
    }
  }

  private static Sync.Answer answer(Applied applied, ProfileRows profiles, boolean isFull) {
    Map<String, ObjectValue> now = new HashMap<>();
    personsOf(applied.sync()).forEach(person -> now.put(person, profiles.get(person)));
    Map<Long, NotStored.Reason> refused = refusedOf(applied.sync().entries(), applied.position());
    return new Sync.Answer(applied.position().applied(), refused, now, applied.held(), isFull);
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
