package dev.roomhub.saves;

import dev.roomhub.progress.BoardQuery;
import dev.roomhub.progress.BoardView;
import dev.roomhub.progress.MergePatch;
import dev.roomhub.progress.NotStored;
import dev.roomhub.progress.ProgressStore;
import dev.roomhub.progress.Sync;
import dev.roomhub.saves.boards.SqlBoards;
import dev.roomhub.saves.database.Database;
import dev.roomhub.saves.database.DatabaseQueue;
import dev.roomhub.saves.database.Dialect;
import dev.roomhub.saves.database.StorageUsage;
import dev.roomhub.saves.profiles.Adoption;
import dev.roomhub.saves.profiles.DeadRows;
import dev.roomhub.saves.profiles.GroupCommit;
import dev.roomhub.saves.profiles.LeaseWatch;
import dev.roomhub.saves.profiles.Leases;
import dev.roomhub.saves.profiles.ProfileRows;
import dev.roomhub.saves.profiles.RoomSync;
import dev.roomhub.state.Cost;
import dev.roomhub.state.Limits;
import dev.roomhub.state.ObjectValue;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * Gives each kind of work a queue of its own. None has as many workers as PostgreSQL's pools have
 * connections, so one that is stuck leaves some to the others.
 */
final class SqlProgress implements ProgressStore {
  private final Dialect dialect;
  private final StorageUsage usage;
  private final Leases leases;
  private final GroupCommit groupCommit;
  private final DeadRows deadRows;
  private final LeaseWatch watch;
  private final DatabaseQueue syncs;
  private final DatabaseQueue writes;
  private final DatabaseQueue profileReads;
  private final DatabaseQueue boardReads;
  private final DatabaseQueue leaseReads;

  SqlProgress(Database database, StorageUsage usage) {
    this.usage = usage;
    dialect = database.dialect();
    leases = new Leases(dialect);
    deadRows = new DeadRows(dialect);
    syncs = new DatabaseQueue("writes by referees", database.writers(), GroupCommit.LANES);
    groupCommit = new GroupCommit(syncs, new RoomSync(dialect, usage, leases));
    writes = new DatabaseQueue("writes of profiles", database.writers(), 2);
    profileReads = new DatabaseQueue("reads of profiles", database.readers(), 2);
    boardReads = new DatabaseQueue("reads of boards", database.readers(), 2);
    leaseReads = new DatabaseQueue("reads of leases", database.readers(), 1);
    watch = new LeaseWatch(() -> leaseReads.submitIfReachable(leases, 0, leases::wanted));
  }

  @Override
  public CompletableFuture<ObjectValue> profile(String namespace, String person) {
    return profileReads.submitIfReachable(
        person,
        0,
        connection -> new ProfileRows(connection, namespace, List.of(person)).get(person));
  }

  @Override
  public CompletableFuture<Integer> patch(
      String namespace, String person, List<ObjectValue> patches) {
    return writes.submitIfReachable(
        person,
        patches.stream().mapToLong(Cost::heapBytes).sum(),
        connection -> patch(connection, namespace, person, patches));
  }

  private int patch(
      Connection connection, String namespace, String person, List<ObjectValue> patches)
      throws SQLException {
    dialect.lock(connection, List.of(person));
    ProfileRows rows = new ProfileRows(connection, namespace, List.of(person));
    rows.put(person, MergePatch.applyAsPage(rows.get(person), patches));
    long grown = rows.write();
    if (grown > 0 && rows.bytes(person) > Limits.PROFILE_BYTES) {
      throw new NotStored(NotStored.Reason.TOO_LARGE);
    }
    if (!usage.addIfItFits(connection, grown)) {
      throw new NotStored(NotStored.Reason.FULL);
    }
    return rows.bytes(person);
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The queue logs a failure, and a next turn comes.
  public CompletableFuture<Sync.Answer> sync(Sync sync) {
    CompletableFuture<Sync.Answer> answer = groupCommit.submit(sync);
    // Only syncs make such rows, so a hub without referees never looks for them.
    if (deadRows.takeTurn()) {
      syncs.submitIfReachable(sync.room(), 0, deadRows::remove);
    }
    return answer;
  }

  @Override
  public Runnable watch(String room, Consumer<String> wanted) {
    return watch.add(room, wanted);
  }

  @Override
  public CompletableFuture<BoardView> board(BoardQuery query) {
    return boardReads.submitIfReachable(
        query.person(), 0, connection -> SqlBoards.view(connection, dialect, query));
  }

  @Override
  public CompletableFuture<?> adopt(String namespace, String guest, String user) {
    Adoption adoption = new Adoption(namespace, guest, user);
    Database.Work<Boolean> move = connection -> adoption.run(connection, dialect, leases);
    return profileReads
        .submitIfReachable(user, 0, adoption::isDue)
        .thenCompose(
            isDue ->
                isDue
                    ? writes.submitIfReachable(guest, 0, move)
                    : CompletableFuture.completedFuture(false));
  }

  CompletableFuture<Boolean> deleteProfile(String namespace, String person) {
    return writes.submitIfReachable(
        person, 0, connection -> new Erasure(connection, dialect, person).profile(namespace));
  }

  void close(long deadline) {
    watch.close();
    List.of(syncs, writes, profileReads, boardReads, leaseReads)
        .forEach(queue -> queue.close(deadline));
  }
}
