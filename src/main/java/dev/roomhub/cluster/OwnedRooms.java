package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.Outbox;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.Directory.ClaimResult;
import dev.roomhub.cluster.directory.Directory.Intent;
import dev.roomhub.cluster.directory.Directory.Outcome;
import dev.roomhub.cluster.directory.EntryChange;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.telemetry.RareLog;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The rooms that this node owns, from claim to release. A code is running, changing or unknown
 * here, and has one change at a time. Runs on the control context.
 */
final class OwnedRooms {
  private static final RareLog LOG = new RareLog(OwnedRooms.class);
  private static final long RETRY_MS = 50;

  /** How long pages wait for their room to be released before they are sent to look for it. */
  private static final long RELEASE_WAIT_MS = 500;

  /** A room that no node could run for as long as a seat is held is ended. */
  private static final long GIVE_UP_MS = TimeUnit.MINUTES.toMillis(5);

  private final Services services;
  private final Vertx vertx;
  private final Outbox outbox;
  private final Map<String, RoomVerticle> running = new ConcurrentHashMap<>();
  private final Map<String, Future<@Nullable ClaimResult>> changing = new ConcurrentHashMap<>();

  /** The codes whose release has had to wait. */
  private final Set<String> delayed = ConcurrentHashMap.newKeySet();

  OwnedRooms(Services services) {
    this.services = services;
    vertx = services.control().owner();
    outbox = new Outbox(services.bus());
  }

  /** Any thread may read it. */
  Collection<RoomVerticle> all() {
    return running.values();
  }

  Set<String> codes() {
    return running.keySet();
  }

  @Nullable RoomVerticle running(String code) {
    return running.get(code);
  }

  /** The claim or release under way for a code. A release has no result. */
  @Nullable Future<@Nullable ClaimResult> change(String code) {
    return changing.get(code);
  }

  boolean knows(String code) {
    return running.containsKey(code) || changing.containsKey(code);
  }

  /** False while this node may hold the only copy of a room. Any thread may ask. */
  boolean settled() {
    return services.membership().state() == Membership.State.ACTIVE && delayed.isEmpty();
  }

  int count() {
    return running.size() + changing.size();
  }

  /**
   * Asks the directory about a code that this node does not know, and runs the room if it wins it.
   *
   * @param creator has joined the room if the outcome is {@code CREATED}
   */
  Future<ClaimResult> claim(String code, Intent intent, Lane lane, ToRoom.@Nullable Enter creator) {
    int term = services.membership().term();
    Promise<@Nullable ClaimResult> change = begin(code);
    Promise<ClaimResult> result = Promise.promise();
    services
        .directory()
        .claim(code, intent, services.control())
        .compose(
            found ->
                found.outcome().won()
                    ? run(code, found, term, lane, creator).map(found)
                    : Future.succeededFuture(found))
        .onComplete(
            outcome -> {
              changing.remove(code, change.future());
              result.handle(outcome);
              change.complete(outcome.result());
            });
    return result.future();
  }

  private Promise<@Nullable ClaimResult> begin(String code) {
    Promise<@Nullable ClaimResult> change = Promise.promise();
    changing.put(code, change.future());
    return change;
  }

  private Future<?> run(
      String code, ClaimResult found, int term, Lane lane, ToRoom.@Nullable Enter creator) {
    double start = creator == null ? 0 : firstTime(creator.join());
    Ownership ownership = Ownership.of(code, found.entry(), start, term, services.membership());
    Promise<String> deployed = Promise.promise();
    RoomVerticle room;
    try {
      room =
          new RoomVerticle(
              services,
              ownership,
              lane,
              found.outcome() == Outcome.CREATED ? creator : null,
              found.entry().snapshot(),
              departure ->
                  services
                      .control()
                      .runOnContext(
                          v -> deployed.future().onSuccess(id -> onDeparture(id, departure))));
    } catch (RuntimeException unreadable) {
      LOG.warn("A room could not be started", unreadable);
      giveBack(ownership, found.entry());
      return Future.failedFuture(new Refusal(CloseCode.BUSY, "This server cannot run that room."));
    }
    if (found.outcome() == Outcome.TAKEN_OVER) {
      services.counters().failovers.increment();
    } else if (found.outcome() == Outcome.HANDED_OVER) {
      services.counters().handOvers.increment();
    }
    return vertx
        .deployVerticle(room)
        .andThen(
            started -> {
              if (started.succeeded()) {
                running.put(code, room);
              }
              deployed.handle(started);
            });
  }

  /**
   * A room's clock goes on from its creator's. Drop-in pages move freely, so theirs is Unix time.
   */
  private double firstTime(Join creator) {
    return creator.spec().dropIn() ? (double) services.membership().clusterTime() : creator.clock();
  }

  /** During an upgrade another node may be able to read what this one cannot. */
  private void giveBack(Ownership ownership, RoomEntry entry) {
    services.counters().roomFaults.increment();
    double now = ownership.clockAt(System.nanoTime());
    release(
        now - entry.clock() < GIVE_UP_MS
            ? new StoppedRoom(ownership, entry.clock(), entry.snapshot(), new long[0])
            : new StoppedRoom(ownership, now, RoomEntry.NO_SNAPSHOT, new long[0]));
  }

  private void onDeparture(String deployment, StoppedRoom departure) {
    running.remove(departure.ownership().code());
    vertx.undeploy(deployment);
    // Pages that come back after the release find the room at their first try.
    long timeoutMs = services.membership().hearsQuorum() ? RELEASE_WAIT_MS : 1;
    release(departure)
        .timeout(timeoutMs, TimeUnit.MILLISECONDS)
        .onComplete(either -> outbox.send(ToPage.Close.moved(departure.links())));
  }

  private Future<?> release(StoppedRoom departure) {
    byte[] snapshot = departure.snapshot();
    if (snapshot == null) {
      return Future.succeededFuture();
    }
    Promise<@Nullable ClaimResult> change = begin(departure.ownership().code());
    writeLast(departure, snapshot, change);
    return change.future();
  }

  /** Keeps trying through a split, because the merge may discard the only other copies. */
  private void writeLast(
      StoppedRoom departure, byte[] snapshot, Promise<@Nullable ClaimResult> change) {
    Ownership ownership = departure.ownership();
    RoomEntry entry =
        ownership.entry(RoomEntry.NOBODY, departure.clock(), snapshot, services.membership());
    // By then the directory may have forgotten that the room went on elsewhere and ended.
    boolean tooOld =
        ownership.clockAt(System.nanoTime()) - departure.clock() > EntryChange.REMEMBER_END_MS;
    Future<Boolean> written =
        tooOld
            ? Future.succeededFuture(false)
            : services.directory().write(ownership.code(), entry, services.control());
    written.onComplete(
        settled -> {
          delayed.remove(ownership.code());
          changing.remove(ownership.code(), change.future());
          change.complete();
        },
        unsure -> {
          delayed.add(ownership.code());
          vertx.setTimer(RETRY_MS, id -> writeLast(departure, snapshot, change));
        });
  }
}
