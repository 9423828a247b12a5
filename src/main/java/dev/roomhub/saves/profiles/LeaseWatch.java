package dev.roomhub.saves.profiles;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roomhub.telemetry.RareLog;
import dev.roomhub.telemetry.Threads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Looks for wanted leases on behalf of all of a node's rooms, one look at a time. */
@SuppressWarnings("FutureReturnValueIgnored") // A look that fails is only followed by the next.
public final class LeaseWatch {
  private static final RareLog FAULTS = new RareLog(LeaseWatch.class);
  private static final long LOOK_EVERY_MS = 100;

  private final Supplier<CompletableFuture<List<Leases.Lease>>> findWanted;
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(Threads.named("lease-watch"));

  /** A room that comes back to this node may watch before its former self has stopped. */
  private final Map<String, List<Consumer<String>>> watchers = new HashMap<>();

  private boolean isLooking;

  public LeaseWatch(Supplier<CompletableFuture<List<Leases.Lease>>> findWanted) {
    this.findWanted = findWanted;
  }

  public synchronized Runnable add(String room, Consumer<String> wanted) {
    // An object of its own, so that ending this watch twice cannot end another.
    Consumer<String> watcher = person -> wanted.accept(person);
    watchers.computeIfAbsent(room, key -> new ArrayList<>()).add(watcher);
    if (!isLooking) {
      lookSoon();
    }
    return () -> remove(room, watcher);
  }

  private synchronized void remove(String room, Consumer<String> watcher) {
    List<Consumer<String>> ofRoom = watchers.get(room);
    if (ofRoom != null && ofRoom.remove(watcher) && ofRoom.isEmpty()) {
      watchers.remove(room);
    }
  }

  private synchronized List<Consumer<String>> watchersOf(String room) {
    return List.copyOf(watchers.getOrDefault(room, List.of()));
  }

  private synchronized void lookSoon() {
    isLooking = !watchers.isEmpty() && !timer.isShutdown();
    if (isLooking) {
      timer.schedule(this::look, LOOK_EVERY_MS, MILLISECONDS);
    }
  }

  private void look() {
    findWanted
        .get()
        .thenAccept(leases -> leases.forEach(this::tell))
        .whenComplete((done, failure) -> lookSoon());
  }

  private void tell(Leases.Lease lease) {
    try {
      watchersOf(lease.room()).forEach(watcher -> watcher.accept(lease.person()));
    } catch (RuntimeException bug) {
      FAULTS.warn("A room could not be told of a wanted profile", bug);
    }
  }

  public synchronized void close() {
    timer.shutdownNow();
  }
}
