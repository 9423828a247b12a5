package dev.roomhub.cluster.owner;

import static java.util.Objects.requireNonNull;

import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.Outbox;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.CheckpointStore;
import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.directory.Directory.ClaimResult;
import dev.roomhub.cluster.directory.Directory.Intent;
import dev.roomhub.cluster.directory.Directory.Outcome;
import dev.roomhub.cluster.directory.EntryChange;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.cluster.load.RoomMeter;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.cluster.referees.RefereeLocator;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.RoomCodes;
import dev.roomhub.state.Limits;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.RareLog;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The rooms that this node owns, from claim to release. A code is running, changing or unknown
 * here, and has one change at a time. Runs on the control context.
 */
public final class OwnedRooms {
  private static final RareLog LOG = new RareLog(OwnedRooms.class);
  private static final long RETRY_MS = 50;

  /** How long pages wait for their room to be released before they are sent to look for it. */
  private static final long RELEASE_WAIT_MS = 500;

  /** A room that no node could run for as long as a seat is held is ended. */
  private static final long GIVE_UP_MS = Limits.HIDDEN_SEAT_HOLD_MS;

  private final Context control;
  private final Directory directory;
  private final CheckpointStore checkpoints;
  private final Membership membership;
  private final RoomFactory factory;
  private final Counters counters;
  private final BooleanSupplier storedRoomsAreBack;
  private final Vertx vertx;
  private final Outbox outbox;
  private final Map<String, RoomVerticle> running = new ConcurrentHashMap<>();
  private final Map<String, Future<@Nullable ClaimResult>> changing = new ConcurrentHashMap<>();

  /** The rooms whose release has no answer yet. */
  private final Map<String, Release> releasing = new ConcurrentHashMap<>();

  /** It is {@code delayed} once an attempt has failed. */
  private record Release(StoppedRoom room, boolean delayed) {}

  public OwnedRooms(
      Context control,
      Directory directory,
      CheckpointStore checkpoints,
      Membership membership,
      RoomFactory factory,
      LocalBus bus,
      Counters counters,
      BooleanSupplier storedRoomsAreBack) {
    this.storedRoomsAreBack = storedRoomsAreBack;
    this.control = control;
    this.directory = directory;
    this.checkpoints = checkpoints;
    this.membership = membership;
    this.factory = factory;
    this.counters = counters;
    vertx = control.owner();
    outbox = new Outbox(bus);
  }

  /** Any thread may read it. */
  public Collection<RoomVerticle> all() {
    return running.values();
  }

  public Map<String, RoomMeter> meters() {
    Map<String, RoomMeter> meters = new HashMap<>();
    running.forEach((code, room) -> meters.put(code, room.meter()));
    return meters;
  }

  Set<String> codes() {
    return running.keySet();
  }

  public @Nullable RoomVerticle running(String code) {
    return running.get(code);
  }

  /** The claim or release under way for a code. A release has no result. */
  public @Nullable Future<@Nullable ClaimResult> change(String code) {
    return changing.get(code);
  }

  public boolean knows(String code) {
    return running.containsKey(code) || changing.containsKey(code);
  }

  /**
   * False while this node may hold, or has yet to fetch, the only copy of a room. Any thread may
   * ask.
   */
  public boolean settled() {
    return membership.state() == Membership.State.ACTIVE
        && releasing.values().stream().noneMatch(Release::delayed)
        && storedRoomsAreBack.getAsBoolean();
  }

  /**
   * A room that a page hosts, of a game that has got a referee since, gets it by being restored.
   */
  public void yieldToReferees(RefereeLocator locator) {
    for (RoomVerticle room : running.values()) {
      if (!room.refereed() && locator.hasReferee(room.game())) {
        room.handOver();
      }
    }
  }

  /** The last entries that the directory may lack. Any thread may ask. */
  public Map<String, RoomEntry> unreleased() {
    Map<String, RoomEntry> entries = new HashMap<>();
    releasing.forEach((code, release) -> entries.put(code, lastEntry(release.room())));
    return entries;
  }

  /** For a room that is likely to run here. Any thread may ask. */
  public String newCode(RandomGenerator random) {
    return directory.nearbyCode(() -> RoomCodes.random(random));
  }

  public int count() {
    return running.size() + changing.size();
  }

  /**
   * Asks the directory about a code that this node does not know, and runs the room if it wins it.
   *
   * @param creator has joined the room if the outcome is {@code CREATED}
   */
  public Future<ClaimResult> claim(
      String code, Intent intent, RoomLoop loop, ToRoom.@Nullable Enter creator) {
    int term = membership.term();
    Promise<@Nullable ClaimResult> change = begin(code);
    Promise<ClaimResult> result = Promise.promise();
    directory
        .claim(code, intent, control)
        .compose(
            found ->
                found.outcome().won()
                    ? run(code, found, term, loop, creator).map(found)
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
      String code, ClaimResult found, int term, RoomLoop loop, ToRoom.@Nullable Enter creator) {
    double start = creator == null ? 0 : firstTime(creator.join());
    Ownership ownership = Ownership.of(code, found.entry(), start, term, membership.clusterTime());
    Promise<String> deployed = Promise.promise();
    RoomVerticle room;
    try {
      if (found.outcome() == Outcome.CREATED && !checkpoints.hasSpace()) {
        throw new Refusal(CloseCode.BUSY, "The hub's disk is full. Try again later.");
      }
      room =
          factory.make(
              ownership,
              loop,
              found.outcome() == Outcome.CREATED ? creator : null,
              found.entry().snapshot(),
              stopped ->
                  control.runOnContext(
                      v -> deployed.future().onSuccess(id -> onStopped(id, stopped))));
    } catch (Refusal lack) {
      // A room of a version that no referee declares any more gives its code up to a new one.
      boolean outdated = lack.code() == CloseCode.MISMATCH;
      giveBack(ownership, found.entry(), !outdated);
      return Future.failedFuture(
          outdated ? new Refusal(CloseCode.MOVED, "The room has ended.") : lack);
    } catch (RuntimeException unreadable) {
      LOG.warn("A room could not be started", unreadable);
      counters.roomFaults.increment();
      giveBack(ownership, found.entry(), true);
      return Future.failedFuture(new Refusal(CloseCode.BUSY, "This server cannot run that room."));
    }
    if (found.outcome() == Outcome.TAKEN_OVER) {
      counters.failovers.increment();
    } else if (found.outcome() == Outcome.HANDED_OVER) {
      counters.handOvers.increment();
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
    return creator.spec().dropIn() ? (double) membership.clusterTime() : creator.clock();
  }

  /** During an upgrade another node may be able to read what this one cannot. */
  private void giveBack(Ownership ownership, RoomEntry entry, boolean mayRunElsewhere) {
    double now = ownership.clockAt(System.nanoTime());
    release(
        mayRunElsewhere && now - entry.clock() < GIVE_UP_MS
            ? new StoppedRoom(ownership, entry.clock(), entry.snapshot(), new long[0])
            : new StoppedRoom(ownership, now, RoomEntry.NO_SNAPSHOT, new long[0]));
  }

  private void onStopped(String deployment, StoppedRoom stopped) {
    running.remove(stopped.ownership().code());
    vertx.undeploy(deployment);
    // Pages that come back after the release find the room at their first try.
    long timeoutMs = membership.hearsQuorum(System.nanoTime()) ? RELEASE_WAIT_MS : 1;
    release(stopped)
        .timeout(timeoutMs, TimeUnit.MILLISECONDS)
        .onComplete(either -> outbox.send(ToPage.Close.moved(stopped.links())));
  }

  private Future<?> release(StoppedRoom stopped) {
    String code = stopped.ownership().code();
    if (stopped.snapshot() == null) {
      RoomEntry last = checkpoints.outsideDirectory(code);
      return last == null
          ? Future.succeededFuture()
          : release(
              new StoppedRoom(stopped.ownership(), last.clock(), last.snapshot(), new long[0]));
    }
    Promise<@Nullable ClaimResult> change = begin(code);
    releasing.put(code, new Release(stopped, false));
    writeLast(stopped, change);
    return change.future();
  }

  private RoomEntry lastEntry(StoppedRoom stopped) {
    return directory.releaseEntry(
        stopped.ownership(), stopped.clock(), requireNonNull(stopped.snapshot()));
  }

  /** Keeps trying through a split, because the merge may discard the only other copies. */
  private void writeLast(StoppedRoom stopped, Promise<@Nullable ClaimResult> change) {
    Ownership ownership = stopped.ownership();
    RoomEntry entry = lastEntry(stopped);
    // By then the directory may have forgotten that the room went on elsewhere and ended.
    boolean tooOld =
        ownership.clockAt(System.nanoTime()) - stopped.clock() > EntryChange.REMEMBER_END_MS;
    Future<Boolean> written =
        tooOld
            ? Future.succeededFuture(false)
            : checkpoints.write(ownership.code(), entry, control);
    written.onComplete(
        settled -> {
          releasing.remove(ownership.code());
          changing.remove(ownership.code(), change.future());
          change.complete();
        },
        unsure -> {
          releasing.put(ownership.code(), new Release(stopped, true));
          vertx.setTimer(RETRY_MS, id -> writeLast(stopped, change));
        });
  }
}
