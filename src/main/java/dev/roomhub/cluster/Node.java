package dev.roomhub.cluster;

import com.hazelcast.core.HazelcastInstance;
import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.CheckpointStore;
import dev.roomhub.cluster.directory.ClusterCheckpoints;
import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.directory.Ownership;
import dev.roomhub.cluster.join.JoinRouter;
import dev.roomhub.cluster.join.RoomPlacement;
import dev.roomhub.cluster.load.LoadWatch;
import dev.roomhub.cluster.load.RoomGate;
import dev.roomhub.cluster.lobby.RoomList;
import dev.roomhub.cluster.lobby.RoomPicker;
import dev.roomhub.cluster.loop.LoopBatching;
import dev.roomhub.cluster.loop.PacedDrain;
import dev.roomhub.cluster.loop.Ticker;
import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.cluster.member.HazelcastSetup;
import dev.roomhub.cluster.member.Leavers;
import dev.roomhub.cluster.member.MemberBus;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.cluster.member.MembershipWatch;
import dev.roomhub.cluster.member.PortException;
import dev.roomhub.cluster.owner.Admission;
import dev.roomhub.cluster.owner.OwnedRooms;
import dev.roomhub.cluster.owner.RoomFactory;
import dev.roomhub.cluster.owner.RoomLoop;
import dev.roomhub.cluster.owner.RoomVerticle;
import dev.roomhub.cluster.owner.Sweeper;
import dev.roomhub.cluster.quick.Matchmaker;
import dev.roomhub.cluster.referees.RefereeLocator;
import dev.roomhub.cluster.referees.RefereeMap;
import dev.roomhub.cluster.relay.Load;
import dev.roomhub.cluster.relay.Relay;
import dev.roomhub.cluster.store.DatabaseRooms;
import dev.roomhub.cluster.store.DiskCheckpoints;
import dev.roomhub.cluster.store.RoomLog;
import dev.roomhub.cluster.store.StoredRooms;
import dev.roomhub.progress.ProgressStore;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.referee.Referees;
import dev.roomhub.room.RoomSettings;
import dev.roomhub.saves.Storage;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.Unhandled;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * This process as a member of the cluster; a lone node is a cluster of one. Its life is {@link
 * #join}, {@link #addLoop} for each event loop, {@link #open}, {@link #drain} and {@link #close}.
 * All but {@code addLoop} block.
 */
public final class Node implements AutoCloseable {
  /** The most event loops that a node can use. */
  public static final int MAX_EVENT_LOOPS = Links.RELAY;

  private static final long DRAIN_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(8);
  private static final long DRAIN_POLL_MS = 10;
  private static final long YIELD_MS = 1_000;

  /** A node of the cluster, as it last reported. */
  public record Status(
      String id, String address, boolean self, boolean takesRooms, int rooms, int players) {}

  /** A room on this node. {@code moves} counts its changes of owner. */
  public record RoomStatus(String code, String game, long moves, int players) {}

  private final HazelcastInstance hazelcast;
  private final Vertx vertx;
  private final int eventLoops;

  /** Where rooms are claimed and released, and the relay runs. */
  private final Context control;

  private final Counters counters = new Counters();
  private final MemoryBudget memory;
  private final LocalBus bus;
  private final MembershipWatch watch;
  private final Membership membership;
  private final Directory directory;
  private final CheckpointStore checkpoints;
  private final RoomList list;
  private final Matchmaker matchmaker;
  private final Referees referees;
  private final RefereeMap refereeMap;
  private final RefereeLocator locator;
  private final ProgressStore progress;
  private final OwnedRooms rooms;
  private final Relay relay;
  private final Admission admission;
  private final RoomGate gate = new RoomGate();
  private final LoadWatch loadWatch;
  private final JoinRouter joins;
  private final boolean clustered;
  private final StoredRooms stored;
  private final List<RoomLoop> loops = new CopyOnWriteArrayList<>();

  /**
   * Joins the cluster, which may still be too small to run rooms.
   *
   * @throws PortException leaving nothing running
   */
  public static Node join(
      ClusterSettings settings,
      VertxOptions options,
      RoomSettings roomSettings,
      Storage storage,
      Referees referees) {
    HazelcastInstance hazelcast = HazelcastSetup.start(settings);
    try {
      Vertx vertx =
          settings.clustered() ? clustered(hazelcast, settings, options) : Vertx.vertx(options);
      vertx.exceptionHandler(Unhandled::log);
      return new Node(
          hazelcast,
          vertx,
          options.getEventLoopPoolSize(),
          settings,
          roomSettings,
          storage,
          referees);
    } catch (RuntimeException e) {
      hazelcast.getLifecycleService().terminate();
      throw e;
    }
  }

  private static Vertx clustered(
      HazelcastInstance hazelcast, ClusterSettings settings, VertxOptions options) {
    MemberBus bus = new MemberBus(hazelcast);
    return Vertx.builder()
        .with(new VertxOptions(options).setEventBusOptions(bus.options(settings.bind())))
        .withClusterManager(bus)
        .buildClustered()
        .await();
  }

  private Node(
      HazelcastInstance hazelcast,
      Vertx vertx,
      int eventLoops,
      ClusterSettings settings,
      RoomSettings roomSettings,
      Storage storage,
      Referees referees) {
    this.referees = referees;
    progress = storage.progress();
    this.hazelcast = hazelcast;
    this.vertx = vertx;
    this.eventLoops = eventLoops;
    control = vertx.getOrCreateContext();
    memory = roomSettings.memory();
    bus = new LocalBus(vertx.eventBus());
    watch = new MembershipWatch(hazelcast, settings);
    membership = watch.membership();
    clustered = settings.clustered();
    RoomLog log = clustered ? null : new RoomLog(settings.data(), counters);
    directory = new Directory(hazelcast, membership);
    checkpoints =
        log != null && roomSettings.durable()
            ? new DiskCheckpoints(log, directory)
            : new ClusterCheckpoints(hazelcast, directory);
    stored =
        new StoredRooms(
            log != null
                ? log
                : new DatabaseRooms(storage.rooms(), hazelcast.getConfig().getClusterName()),
            directory,
            membership,
            new Leavers(hazelcast, membership, settings));
    list = new RoomList(hazelcast, membership);
    matchmaker = new Matchmaker(hazelcast, control, membership);
    refereeMap = new RefereeMap(hazelcast, membership, referees);
    locator = new RefereeLocator(referees, refereeMap);
    SecureRandom random = new SecureRandom();
    RoomFactory factory =
        new RoomFactory(
            roomSettings,
            random,
            bus,
            membership,
            list,
            matchmaker,
            storage.saves(),
            storage.progress(),
            locator,
            counters);
    rooms =
        new OwnedRooms(
            control, directory, checkpoints, membership, factory, bus, counters, stored::areBack);
    relay = new Relay(control, bus, membership, counters);
    admission = new Admission(membership, memory, rooms, gate);
    loadWatch = new LoadWatch(control, gate, counters, referees);
    joins =
        new JoinRouter(
            control,
            admission,
            new RoomPlacement(admission, gate, rooms, relay, locator, this::calmLoop),
            rooms,
            relay,
            new RoomPicker(hazelcast, list),
            matchmaker,
            locator,
            bus,
            random);
  }

  public Vertx vertx() {
    return vertx;
  }

  /** Call it on that event loop. {@code pages} then runs there too. */
  public synchronized RoomConnector addLoop(Context context, Consumer<ToPage.Delivery> pages) {
    int number = loops.size();
    Ticker ticker = new Ticker(context, counters);
    RoomLoop loop = new RoomLoop(context, ticker, directory, checkpoints);
    bus.consume(LocalBus.pages(number), pages);
    loops.add(loop);
    loadWatch.addLoop();
    return new RoomConnector(
        number, context, bus, joins, loop, new LoopBatching(context, ticker, eventLoops));
  }

  /** Brings stored rooms back and starts to take players. */
  public void open() {
    watch.start(this::membersChanged, directory::size);
    if (clustered) {
      refereeMap.start();
    }
    stored.reconcile();
    admission.open();
    onControl(
        () -> {
          relay.start(this::joinFromPeer, this::load);
          matchmaker.start();
          loadWatch.schedule(rooms::meters);
          new Sweeper(control, directory, membership, rooms, admission, this::anyLoop).schedule();
          vertx.setPeriodic(YIELD_MS, id -> rooms.yieldToReferees(locator));
        });
  }

  private void membersChanged() {
    onControl(relay::followMembership);
    stored.membersChanged();
  }

  /** Whether this node can take players now. */
  public boolean ready() {
    return admission.takesPlayers();
  }

  public boolean draining() {
    return admission.draining();
  }

  public RoomList roomList() {
    return list;
  }

  public Referees referees() {
    return referees;
  }

  public ProgressStore progress() {
    return progress;
  }

  /** Whether a referee on any node has that namespace. */
  public boolean isRefereed(String namespace) {
    return locator.isRefereed(namespace);
  }

  public MemoryBudget memory() {
    return memory;
  }

  /** Of its CPU, from 0 to 1. At 1 it has no time for another room. */
  public double fullness() {
    return admission.fullness();
  }

  public Counters counters() {
    return counters;
  }

  public List<Status> nodes() {
    return membership.nodes().entrySet().stream()
        .map(
            node -> {
              boolean self = node.getKey().equals(membership.self());
              Load load = self ? load() : relay.loadOf(node.getKey());
              return new Status(
                  node.getKey(),
                  node.getValue(),
                  self,
                  load.hasTime(),
                  load.rooms(),
                  load.players());
            })
        .sorted(Comparator.comparing(Status::address))
        .toList();
  }

  public List<RoomStatus> rooms() {
    return rooms.all().stream().map(Node::statusOf).toList();
  }

  public int waitingRewards() {
    return rooms.all().stream().mapToInt(RoomVerticle::waitingRewards).sum();
  }

  private static RoomStatus statusOf(RoomVerticle room) {
    Ownership ownership = room.ownership();
    return new RoomStatus(
        ownership.code(), room.game(), ownership.epoch() - ownership.born(), room.players());
  }

  /**
   * Stops being ready, then releases every room for another node or the next start to claim.
   *
   * @throws IOException if rooms that no other node takes could not be stored
   */
  public void drain() throws IOException {
    Promise<Void> released = Promise.promise();
    onControl(
        () -> {
          admission.drain();
          // A lone node's rooms have nowhere to go, so nothing is gained by taking turns.
          List<RoomVerticle> inTurn = clustered ? List.copyOf(rooms.all()) : List.of();
          PacedDrain.each(vertx, inTurn, RoomVerticle::handOver)
              .onComplete(
                  done -> {
                    membership.endTerm();
                    awaitRelease(released, System.nanoTime() + DRAIN_TIMEOUT_NANOS);
                  });
        });
    released.future().await();
    // Closed before the port is, so that a hub which gets the port gets the rooms too.
    try (stored) {
      stored.keep(rooms.unreleased());
    }
  }

  private void awaitRelease(Promise<Void> released, long deadline) {
    boolean hopeless =
        (admission.lacksQuorum() && rooms.all().isEmpty()) || System.nanoTime() - deadline > 0;
    Future<Void> pause = vertx.timer(DRAIN_POLL_MS);
    if (rooms.count() == 0 || hopeless) {
      pause.onComplete(released);
    } else {
      pause.onComplete(over -> awaitRelease(released, deadline));
    }
  }

  /** For a node that will never open. One that stopped meanwhile may have left its rooms to it. */
  public void abandonStart(RuntimeException cause) {
    try {
      if (clustered) {
        stored.keep(Map.of());
      }
    } catch (IOException e) {
      cause.addSuppressed(e);
    }
  }

  /** Passes this node's share of the directory on to the others, and leaves. */
  @Override
  public void close() {
    watch.close();
    stored.close();
    list.close();
    refereeMap.close();
    vertx.close().await();
    hazelcast.shutdown();
  }

  private void joinFromPeer(
      ToRoom.Enter enter, Consumer<String> entered, Consumer<Refusal> refused) {
    joins.enter(enter, Set.of(), anyLoop(), entered, refused);
  }

  private Load load() {
    int players = 0;
    for (RoomVerticle room : rooms.all()) {
      players += room.players();
    }
    int percent = (int) (100 * fullness());
    return new Load(rooms.settled(), admission.takesRooms(), rooms.all().size(), players, percent);
  }

  private RoomLoop calmLoop(RoomLoop wished) {
    return loops.get(loadWatch.loopFor(loops.indexOf(wished)));
  }

  private RoomLoop anyLoop() {
    return loops.get(ThreadLocalRandom.current().nextInt(loops.size()));
  }

  private void onControl(Runnable work) {
    control.runOnContext(v -> work.run());
  }
}
