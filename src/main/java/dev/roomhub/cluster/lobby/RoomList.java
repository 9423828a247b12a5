package dev.roomhub.cluster.lobby;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.room.replication.Listing;
import dev.roomhub.telemetry.Threads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The open rooms of each game, across all nodes. Each node publishes its best rows for a game under
 * one key, and a list is the merge of the living nodes' keys. So its cost does not depend on other
 * games, and a dead node's rooms are off it at once.
 *
 * <p>Any thread may call. The work is done on a thread of its own, where it delays no frame.
 */
public final class RoomList {
  private static final long FRESH_MS = 250;
  private static final long PUBLISH_MS = 100;

  /** Rows are published again before they expire, which also mends what the map has lost. */
  private static final long REPUBLISH_MS = 2000;

  private static final long EXPIRE_MS = 10_000;

  /** A frozen node stalls reads until it is removed; meanwhile its last rows will do. */
  private static final long READ_TIMEOUT_MS = 1000;

  private final IMap<String, String> published;
  private final Membership membership;
  private final ScheduledThreadPoolExecutor thread;
  private final Map<String, OwnRows> ownByGame = new HashMap<>();
  private final Map<Ownership, OwnRows> ownByRoom = new HashMap<>();
  private final Map<String, Asked> asked = new HashMap<>();

  private static final class OwnRows {
    final Map<Ownership, ListRow> rows = new HashMap<>();
    boolean changed;
    long publishedAt;
    CompletableFuture<?> publishing = CompletableFuture.completedFuture(null);
  }

  private static final class Asked {
    final Map<String, List<ListRow>> lastByNode = new HashMap<>();
    final Map<String, CompletableFuture<?>> reading = new HashMap<>();
    @Nullable CompletableFuture<List<ListRow.Rendered>> list;
    long builtAt;
  }

  public RoomList(HazelcastInstance hazelcast, Membership membership) {
    this.membership = membership;
    published = hazelcast.getMap("roomhub.lists");
    thread =
        new ScheduledThreadPoolExecutor(
            1, Threads.named("list"), new ThreadPoolExecutor.DiscardPolicy());
    var unused = thread.scheduleWithFixedDelay(this::upkeep, 0, PUBLISH_MS, TimeUnit.MILLISECONDS);
  }

  /** The rows for those who share this spec key, best first. */
  public CompletionStage<List<ListRow.Rendered>> ask(String game) {
    return askWithIdle(game).thenApply(rows -> rows.stream().filter(row -> !row.idle()).toList());
  }

  /** The same, and the drop-in rooms in which nobody has done anything for a while. */
  CompletionStage<List<ListRow.Rendered>> askWithIdle(String game) {
    return CompletableFuture.completedFuture(game).thenComposeAsync(this::listOf, thread);
  }

  public void update(Ownership room, @Nullable Listing listing) {
    thread.execute(
        () -> {
          OwnRows own =
              listing == null
                  ? ownByRoom.remove(room)
                  : ownByGame.computeIfAbsent(listing.specKey(), game -> new OwnRows());
          if (own == null) {
            return;
          }
          own.changed = true;
          if (listing == null) {
            own.rows.remove(room);
          } else {
            ownByRoom.put(room, own);
            own.rows.put(room, new ListRow(listing, room.born(), room.epoch()));
          }
        });
  }

  public void close() {
    thread.shutdownNow();
  }

  private CompletableFuture<List<ListRow.Rendered>> listOf(String game) {
    Asked entry = asked.computeIfAbsent(game, key -> new Asked());
    if (entry.list == null || (entry.list.isDone() && now() - entry.builtAt >= FRESH_MS)) {
      entry.builtAt = now();
      CompletableFuture<?>[] reads =
          membership.nodes().keySet().stream()
              .filter(node -> !node.equals(membership.self()))
              .map(node -> read(game, node, entry))
              .toArray(CompletableFuture<?>[]::new);
      entry.list =
          CompletableFuture.allOf(reads)
              .orTimeout(READ_TIMEOUT_MS, TimeUnit.MILLISECONDS)
              .handleAsync((all, failure) -> merge(game, entry), thread);
    }
    return entry.list;
  }

  private CompletableFuture<?> read(String game, String node, Asked entry) {
    return entry.reading.compute(
        node,
        (same, last) ->
            last != null && !last.isDone()
                ? last
                : published
                    .getAsync(key(game, node))
                    .thenAcceptAsync(
                        rows ->
                            entry.lastByNode.put(
                                node, rows == null ? List.of() : ListRow.decode(rows)),
                        thread)
                    .toCompletableFuture());
  }

  private List<ListRow.Rendered> merge(String game, Asked entry) {
    entry.lastByNode.keySet().retainAll(membership.nodes().keySet());
    entry.reading.keySet().retainAll(membership.nodes().keySet());
    List<ListRow> rows = new ArrayList<>();
    entry.lastByNode.values().forEach(rows::addAll);
    OwnRows own = ownByGame.get(game);
    if (own != null) {
      rows.addAll(own.rows.values());
    }
    return ListRow.best(rows).stream().map(ListRow::rendered).toList();
  }

  private void upkeep() {
    long now = now();
    asked.values().removeIf(entry -> now - entry.builtAt > EXPIRE_MS);
    ownByGame.values().removeIf(own -> own.rows.isEmpty() && !own.changed);
    ownByGame.forEach(
        (game, own) -> {
          if (own.publishing.isDone() && (own.changed || now - own.publishedAt > REPUBLISH_MS)) {
            own.changed = false;
            own.publishedAt = now;
            own.publishing = publish(game, ListRow.best(own.rows.values()));
          }
        });
  }

  private CompletableFuture<?> publish(String game, List<ListRow> rows) {
    try {
      return published
          .setAsync(
              key(game, membership.self()), ListRow.encode(rows), EXPIRE_MS, TimeUnit.MILLISECONDS)
          .toCompletableFuture();
    } catch (RuntimeException inactive) {
      // Thrown from here, it would end the upkeep for good.
      return CompletableFuture.failedFuture(inactive);
    }
  }

  private static String key(String game, String node) {
    return ListRow.FORMAT + "/" + node + "/" + game;
  }

  private static long now() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }
}
