package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.Outbox;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.cluster.load.RoomMeter;
import dev.roomhub.cluster.lobby.RoomList;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.cluster.referees.RefereeLocator;
import dev.roomhub.progress.ProgressStore;
import dev.roomhub.progress.Sync;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.control.Join;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.room.Room;
import dev.roomhub.room.RoomOutput;
import dev.roomhub.room.authority.RefereeRules;
import dev.roomhub.room.replication.Listing;
import dev.roomhub.room.saves.SaveRequest;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.RareLog;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one {@link Room} for as long as this node owns it. Vert.x would deploy it to any event loop,
 * so it does all its work on its {@link RoomLoop}, where its creator's socket is.
 */
public final class RoomVerticle extends VerticleBase implements RoomOutput {
  /** Creates or restores the room. */
  interface Opener {
    Room open(double now, RoomOutput output);
  }

  private static final RareLog FAULTS = new RareLog(RoomVerticle.class);
  private static final RareLog LOSSES = new RareLog(RoomVerticle.class);

  /** A room that fails this soon after it came here would fail again from its checkpoint. */
  public static final double PROBATION_MS = 10_000;

  private final Ownership ownership;
  private final RoomLoop loop;
  private final boolean durable;
  private final LocalBus bus;
  private final Membership membership;
  private final RoomList list;
  private final VacancyWatch vacancies;
  private final SaveAdapter saves;
  private final ProgressStore progress;
  private final RefereeAdapter referee;
  private final Counters counters;
  private final Consumer<StoppedRoom> onStopped;
  private final String address;
  private final Outbox outbox;
  private final Set<Long> links = new HashSet<>();
  private final DeferredWrites deferred = new DeferredWrites();
  private final double startedAt;
  private final Room room;
  private final RoomMeter meter;
  private final Checkpointer checkpointer;
  private ToRoom.@Nullable Enter creator;
  private Runnable stopListening = () -> {};
  private Runnable endLeaseWatch = () -> {};
  private double now;
  private boolean stopped;
  private volatile int players;
  private volatile int waitingRewards;
  private volatile boolean refereed;

  RoomVerticle(
      Ownership ownership,
      RoomLoop loop,
      Opener opener,
      ToRoom.@Nullable Enter creator,
      boolean durable,
      LocalBus bus,
      Membership membership,
      RoomList list,
      VacancyWatch vacancies,
      SaveAdapter saves,
      ProgressStore progress,
      RefereeLocator locator,
      Counters counters,
      Consumer<StoppedRoom> onStopped) {
    this.ownership = ownership;
    this.loop = loop;
    this.creator = creator;
    this.durable = durable;
    this.bus = bus;
    this.membership = membership;
    this.list = list;
    this.vacancies = vacancies;
    this.saves = saves;
    this.progress = progress;
    this.counters = counters;
    this.onStopped = onStopped;
    address = "room." + ownership.code() + "." + ownership.epoch();
    outbox = new Outbox(bus);
    now = ownership.clockAt(System.nanoTime());
    startedAt = now;
    referee =
        new RefereeAdapter(
            locator,
            ownership.code(),
            this::later,
            loop.atRoundEnd(),
            nanos -> meter().rulesWorked(nanos));
    room = opener.open(now, this);
    players = room.playerCount();
    meter = new RoomMeter(locator.kindOf(room.spec()));
    refereed = room.isRefereed();
    checkpointer = loop.checkpointer(ownership, room, durable, this::step, () -> stopRoom(null));
  }

  @Override
  public Future<?> start() {
    Promise<Void> listening = Promise.promise();
    loop.run(
        () -> {
          stopListening = bus.consume(address, this::receive);
          beginTicking();
          checkpointer.start();
          if (creator != null) {
            receive(creator);
            creator = null;
          }
          listening.complete();
        });
    return listening.future();
  }

  /** Joins that were already on their way are still answered, since they are ahead on the loop. */
  @Override
  public Future<?> stop() {
    loop.run(() -> stopListening.run());
    return Future.succeededFuture();
  }

  public String address() {
    return address;
  }

  /** Any thread may ask, as for {@link #game} and {@link #players}. */
  public Ownership ownership() {
    return ownership;
  }

  public String game() {
    return room.game();
  }

  public int players() {
    return players;
  }

  public int waitingRewards() {
    return waitingRewards;
  }

  public boolean refereed() {
    return refereed;
  }

  RoomMeter meter() {
    return meter;
  }

  private void beginTicking() {
    double frameMs = room.frameMs();
    loop.ticker().add(frameMs, () -> tick(frameMs));
  }

  private boolean tick(double frameMs) {
    step(
        time -> {
          room.tick(time);
          players = room.playerCount();
          meter.see(players, room.playsAt() - time);
          waitingRewards = room.waitingRewards();
          refereed = room.isRefereed();
        });
    checkpointer.writeRoutineIfDue();
    if (!stopped && room.frameMs() != frameMs) {
      loop.run(this::beginTicking);
      return false;
    }
    return !stopped;
  }

  /** Stops the room and leaves it for another node. */
  public void handOver() {
    loop.run(() -> step(time -> stopRoom(room.lastSnapshot(time))));
  }

  void confirm() {
    loop.run(checkpointer::confirm);
  }

  private void receive(ToRoom message) {
    if (message instanceof ToRoom.Binary binary
        && room.canWait(binary.message())
        && deferred.defer(binary)) {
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
        step(time -> room.join(link, enter.join(), time), enter.join());
      }
    } else {
      links.remove(link);
      step(time -> room.drop(link, time));
    }
  }

  /** Any thread may call. */
  private void later(ObjDoubleConsumer<Room> call) {
    loop.run(() -> step(time -> call.accept(room, time)));
  }

  private void step(DoubleConsumer call) {
    step(call, null);
  }

  /** Every input of the room goes through here. */
  private void step(DoubleConsumer call, @Nullable Join arrived) {
    if (stopped) {
      return;
    }
    long nanos = System.nanoTime();
    try {
      if (membership.holds(ownership.term(), nanos)) {
        now = Math.max(now, ownership.clockAt(nanos));
        deferred.release(write -> room.binary(write.link(), write.message(), now));
        // The directory tells two snapshots apart by their time.
        now = Math.nextUp(now);
        if (!stopped) {
          call.accept(now);
        }
        vacancies.see(stopped ? null : room.vacancy(now), arrived);
        outbox.flush();
        // A join is paid for once, and says nothing of what the match costs.
        meter.worked(arrived == null ? System.nanoTime() - nanos : 0);
      } else {
        stopRoom(room.lastSnapshot(now));
      }
    } catch (RuntimeException | StackOverflowError | AssertionError bug) {
      counters.roomFaults.increment();
      FAULTS.warn("A room failed and was stopped", bug);
      boolean worthRestoring = durable && now - startedAt > PROBATION_MS;
      stopRoom(worthRestoring ? null : RoomEntry.NO_SNAPSHOT);
    }
  }

  private void stopRoom(byte @Nullable [] snapshot) {
    if (stopped) {
      return;
    }
    stopped = true;
    room.release();
    checkpointer.stop();
    endLeaseWatch.run();
    outbox.flush();
    list(null);
    vacancies.see(null, null);
    long[] open = links.stream().mapToLong(Long::longValue).toArray();
    onStopped.accept(new StoppedRoom(ownership, now, snapshot, open));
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
    list.update(ownership, listing);
  }

  @Override
  public void checkpointDue(boolean urgent) {
    checkpointer.ask(urgent);
  }

  @Override
  public void askSaves(long ticket, SaveRequest request) {
    // Or a room that a power cut has taken back could write an older save over this one.
    checkpointer
        .lasting()
        .thenCompose(safe -> saves.ask(request, ownership.epoch()))
        .thenAccept(answer -> later((it, time) -> it.saveAnswered(ticket, answer, time)));
  }

  // A failure's cause is the operator's business, and the database has logged it.
  @Override
  public void readProfile(String namespace, String person) {
    var unused =
        progress
            .profile(namespace, person)
            .whenComplete((read, cause) -> later((it, time) -> it.profileRead(person, read, time)));
  }

  @Override
  public void sync(Sync sync) {
    // Even after a power cut the database must not be ahead, or it would skip the next entries.
    var unused =
        checkpointer
            .lasting()
            .thenCompose(safe -> progress.sync(sync))
            .whenComplete((answer, cause) -> later((it, time) -> it.synced(answer, time)));
  }

  @Override
  public void watchLeases(String holder) {
    endLeaseWatch =
        progress.watch(holder, person -> later((it, time) -> it.leaseWanted(person, time)));
  }

  @Override
  public void gaveUp(int writes) {
    counters.lostRewards.add(writes);
    LOSSES.warn(
        "A room that ended a day ago gave up on the database. Rewards and scores lost: " + writes);
  }

  @Override
  public @Nullable RefereeRules refereeFor(Spec spec) {
    return referee.refereeFor(spec);
  }

  @Override
  public void ended() {
    stopRoom(RoomEntry.NO_SNAPSHOT);
  }
}
