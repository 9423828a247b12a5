package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.Outbox;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.room.Listing;
import dev.roomhub.room.Room;
import dev.roomhub.room.RoomOutput;
import dev.roomhub.room.SaveRequest;
import dev.roomhub.telemetry.RareLog;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.eventbus.MessageConsumer;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one {@link Room} for as long as this node owns it. Vert.x would deploy it to any event loop,
 * so it does all its work on its {@link Lane}, where its creator's socket is.
 */
final class RoomVerticle extends VerticleBase implements RoomOutput {
  private static final RareLog FAULTS = new RareLog(RoomVerticle.class);

  /** A room that fails this soon after it came here would fail again from its checkpoint. */
  static final double PROBATION_MS = 10_000;

  private final Services services;
  private final Ownership ownership;
  private final Lane lane;
  private final Consumer<StoppedRoom> departed;
  private final String address;
  private final Outbox outbox;
  private final Set<Long> links = new HashSet<>();
  private final DeferredWrites held = new DeferredWrites();
  private final double startedAt;
  private final Room room;
  private final Checkpointer keeper;
  private ToRoom.@Nullable Enter creator;
  private @Nullable MessageConsumer<ToRoom> consumer;
  private double now;
  private boolean stopped;
  private volatile int players;

  /**
   * @param creator makes a new room; without one, the room is restored from the snapshot
   * @param departed is told once, on the lane, when the room no longer runs
   */
  RoomVerticle(
      Services services,
      Ownership ownership,
      Lane lane,
      ToRoom.@Nullable Enter creator,
      byte[] snapshot,
      Consumer<StoppedRoom> departed) {
    this.services = services;
    this.ownership = ownership;
    this.lane = lane;
    this.creator = creator;
    this.departed = departed;
    address = "room." + ownership.code() + "." + ownership.epoch();
    outbox = new Outbox(services.bus());
    now = ownership.clockAt(System.nanoTime());
    startedAt = now;
    long epoch = ownership.epoch();
    var settings = services.roomSettings();
    room =
        creator == null
            ? Room.restore(snapshot, epoch, now, settings, this, services.random())
            : Room.create(
                ownership.code(), creator.join(), epoch, settings, this, services.random());
    keeper = new Checkpointer(services, ownership, lane, room, this::step, () -> depart(null));
  }

  @Override
  public Future<?> start() {
    Promise<Void> listening = Promise.promise();
    onLane(
        () -> {
          consumer = services.bus().consume(address, this::receive);
          lane.ticker().add(this::tick);
          keeper.start();
          if (creator != null) {
            receive(creator);
            creator = null;
          }
          listening.complete();
        });
    return listening.future();
  }

  /** Joins that were already on their way are still answered, since they are ahead on the lane. */
  @Override
  public Future<?> stop() {
    onLane(
        () -> {
          if (consumer != null) {
            consumer.unregister();
          }
        });
    return Future.succeededFuture();
  }

  String address() {
    return address;
  }

  /** Any thread may ask. */
  Node.RoomStatus status() {
    return new Node.RoomStatus(
        ownership.code(), room.game(), ownership.epoch() - ownership.born(), players);
  }

  private boolean tick() {
    step(
        time -> {
          room.tick(time);
          players = room.playerCount();
        });
    lane.checkpoints().writeIfDue(keeper);
    return !stopped;
  }

  /** Stops the room and leaves it for another node. */
  void handOver() {
    onLane(() -> step(time -> depart(room.lastSnapshot(time))));
  }

  void confirm() {
    onLane(() -> keeper.confirm(() -> {}));
  }

  private void receive(ToRoom message) {
    if (message instanceof ToRoom.Binary binary
        && room.canWait(binary.message())
        && held.hold(binary)) {
      return;
    }
    long link = message.link();
    if (message instanceof ToRoom.Binary binary) {
      step(time -> room.binary(link, binary.message(), time));
    } else if (message instanceof ToRoom.Text text) {
      step(time -> room.text(link, text.message(), time));
    } else if (message instanceof ToRoom.Pace pace) {
      step(time -> room.pace(link, pace.div(), pace.stalled(), time));
    } else if (message instanceof ToRoom.Enter enter) {
      if (stopped) {
        outbox.send(ToPage.Close.moved(link));
      } else {
        links.add(link);
        outbox.add(new ToPage.Joined(new long[] {link}, ownership.code(), enter.equals(creator)));
        step(time -> room.join(link, enter.join(), time));
      }
    } else {
      links.remove(link);
      step(time -> room.drop(link, time));
    }
  }

  /** Every call into the room goes through here. */
  private void step(DoubleConsumer call) {
    if (stopped) {
      return;
    }
    long nanos = System.nanoTime();
    try {
      if (services.membership().holds(ownership.term(), nanos)) {
        now = ownership.clockAt(nanos);
        held.release(write -> room.binary(write.link(), write.message(), now));
        // The directory tells two snapshots apart by their time.
        now = Math.nextUp(now);
        if (!stopped) {
          call.accept(now);
        }
        outbox.flush();
      } else {
        depart(room.lastSnapshot(now));
      }
    } catch (RuntimeException | StackOverflowError | AssertionError bug) {
      services.counters().roomFaults.increment();
      FAULTS.warn("A room failed and was stopped", bug);
      boolean worthRestoring = services.roomSettings().durable() && now - startedAt > PROBATION_MS;
      depart(worthRestoring ? null : RoomEntry.NO_SNAPSHOT);
    }
  }

  private void depart(byte @Nullable [] snapshot) {
    if (stopped) {
      return;
    }
    stopped = true;
    room.release();
    keeper.stop();
    outbox.flush();
    list(null);
    long[] open = links.stream().mapToLong(Long::longValue).toArray();
    departed.accept(new StoppedRoom(ownership, now, snapshot, open));
  }

  private void onLane(Runnable work) {
    lane.context().runOnContext(v -> work.run());
  }

  @Override
  public void send(long[] to, byte[] message) {
    outbox.add(new ToPage.Binary(to, message));
  }

  @Override
  public void send(long[] to, String message) {
    outbox.add(new ToPage.Text(to, message));
  }

  @Override
  public void close(long link, CloseCode code, String reason) {
    links.remove(link);
    outbox.add(new ToPage.Close(new long[] {link}, code, reason));
  }

  @Override
  public void list(@Nullable Listing listing) {
    services.list().update(ownership, listing);
  }

  @Override
  public void checkpoint(byte[] snapshot) {
    double takenAt = now;
    // Later, so that this step's frames leave first and the room is never called back at once.
    onLane(() -> keeper.write(snapshot, takenAt, () -> step(room::checkpointed)));
  }

  @Override
  public void askSaves(long ticket, SaveRequest request) {
    services
        .saves()
        .ask(request, ownership.epoch())
        .thenAccept(answer -> onLane(() -> step(time -> room.saveAnswered(ticket, answer, time))));
  }

  @Override
  public void ended() {
    depart(RoomEntry.NO_SNAPSHOT);
  }
}
