package dev.roomhub.saves.profiles;

import dev.roomhub.progress.Entry;
import dev.roomhub.progress.Sync;
import dev.roomhub.saves.database.DatabaseQueue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Lets the syncs of one game that wait at the same time share a transaction. A game's scores take
 * turns until each commit is on disk, so one by one they would go no faster than the disk syncs.
 * Nothing waits for company. Any thread may call.
 */
public final class GroupCommit {
  /** A room has one sync under way at a time, so any lane keeps its order. */
  public static final int LANES = 4;

  private static final int MOST_SYNCS = 32;
  private static final long SMALL_BYTES = 4096;

  private record Lane(String namespace, int number) {}

  private static final class Group {
    final List<Sync> syncs = new ArrayList<>();
    final CompletableFuture<List<Sync.Answer>> answers = new CompletableFuture<>();
    volatile boolean hasRun;
  }

  private final DatabaseQueue queue;
  private final RoomSync transaction;

  /** Each lane's last group, until that begins or fails. */
  private final Map<Lane, Group> open = new HashMap<>();

  public GroupCommit(DatabaseQueue queue, RoomSync transaction) {
    this.queue = queue;
    this.transaction = transaction;
  }

  public synchronized CompletableFuture<Sync.Answer> submit(Sync sync) {
    Lane lane = new Lane(sync.namespace(), Math.floorMod(sync.room().hashCode(), LANES));
    // An adoption locks saves and then the boards, so a second one could lock out of order.
    if (!sync.guests().isEmpty() || bytesOf(sync) > SMALL_BYTES) {
      open.remove(lane);
      return alone(lane, sync);
    }
    Group last = open.get(lane);
    Group group = last == null || last.syncs.size() == MOST_SYNCS ? new Group() : last;
    int place = group.syncs.size();
    group.syncs.add(sync);
    if (place == 0) {
      enqueue(lane, group);
    }
    return group
        .answers
        .thenApply(answers -> answers.get(place))
        // One room's fault must not fail the others. A sync may be repeated.
        .exceptionallyCompose(
            failure ->
                group.hasRun && group.syncs.size() > 1
                    ? alone(lane, sync)
                    : CompletableFuture.failedFuture(failure));
  }

  private void enqueue(Lane lane, Group group) {
    open.put(lane, group);
    var unused =
        queue
            .submitIfReachable(
                lane.number(),
                SMALL_BYTES,
                connection -> {
                  group.hasRun = true;
                  return transaction.run(connection, close(lane, group));
                })
            .whenComplete(
                (answers, failure) -> {
                  close(lane, group);
                  if (failure == null) {
                    group.answers.complete(answers);
                  } else {
                    group.answers.completeExceptionally(failure);
                  }
                });
  }

  private synchronized List<Sync> close(Lane lane, Group group) {
    open.remove(lane, group);
    return group.syncs;
  }

  private CompletableFuture<Sync.Answer> alone(Lane lane, Sync sync) {
    return queue.submitIfReachable(
        lane.number(),
        bytesOf(sync),
        connection -> transaction.run(connection, List.of(sync)).get(0));
  }

  private static long bytesOf(Sync sync) {
    return sync.entries().stream().mapToLong(Entry::bytes).sum();
  }
}
