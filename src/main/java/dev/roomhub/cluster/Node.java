package dev.roomhub.cluster;

import com.hazelcast.core.HazelcastInstance;
import dev.roomhub.budget.MemoryBudget;
import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.Directory;
import dev.roomhub.cluster.directory.RoomStore;
import dev.roomhub.cluster.lobby.RoomList;
import dev.roomhub.cluster.lobby.RoomPicker;
import dev.roomhub.cluster.loop.PacedDrain;
import dev.roomhub.cluster.member.ClusterSettings;
import dev.roomhub.cluster.member.HazelcastSetup;
import dev.roomhub.cluster.member.MemberBus;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.cluster.relay.Load;
import dev.roomhub.cluster.relay.Relay;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.room.RoomSettings;
import dev.roomhub.saves.Saves;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.Unhandled;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import java.security.SecureRandom;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * This process as a member of the cluster; a lone node is a cluster of one. Its life is {@link
 * #join}, {@link #addLane} for each event loop, {@link #open}, {@link #drain} and {@link #close}.
 * All but {@code addLane} block.
 */
public final class Node implements AutoCloseable {
  /** The most event loops that a node can use. */
  public static final int MAX_LANES = Links.RELAY;

  private static final long DRAIN_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(8);
  private static final long DRAIN_POLL_MS = 10;

  /** A node of the cluster, as it last reported. */
  public record Status(
      String id, String address, boolean self, boolean takesRooms, int rooms, int players) {}

  /** A room on this node. {@code moves} counts its changes of owner. */
  public record RoomStatus(String code, String game, long moves, int players) {}

  private final HazelcastInstance hazelcast;
  private final Vertx vertx;
  private final int eventLoops;
  private final Services services;
  private final OwnedRooms rooms;
  private final Relay relay;
  private final Admission admission;
  private final @Nullable RoomStore store;
  private final List<Lane> lanes = new CopyOnWriteArrayList<>();

  /**
   * Joins the cluster, which may still be too small to run rooms.
   *
   * @throws PortException leaving nothing running
   */
  public static Node join(
      ClusterSettings settings, VertxOptions options, RoomSettings roomSettings, Saves saves) {
    HazelcastInstance hazelcast = HazelcastSetup.start(settings);
    try {
      Vertx vertx =
          settings.clustered() ? clustered(hazelcast, settings, options) : Vertx.vertx(options);
      vertx.exceptionHandler(Unhandled::log);
      return new Node(
          hazelcast, vertx, options.getEventLoopPoolSize(), settings, roomSettings, saves);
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
      Saves saves) {
    this.hazelcast = hazelcast;
    this.vertx = vertx;
    this.eventLoops = eventLoops;
    Membership membership = new Membership(hazelcast, settings);
    RoomList list = new RoomList(hazelcast, membership);
    services =
        new Services(
            vertx.getOrCreateContext(),
            new LocalBus(vertx.eventBus()),
            membership,
            new Directory(hazelcast, membership),
            list,
            new RoomPicker(hazelcast, list),
            new SaveAdapter(saves),
            roomSettings,
            new SecureRandom(),
            new Counters());
    rooms = new OwnedRooms(services);
    relay = new Relay(services.control(), services.bus(), membership, services.counters());
    admission = new Admission(services, rooms, relay);
    store = settings.clustered() ? null : new RoomStore(settings.data());
  }

  public Vertx vertx() {
    return vertx;
  }

  /** Call it on the event loop that the lane is for. {@code pages} then runs there too. */
  public synchronized Lane addLane(Context context, Consumer<ToPage.Delivery> pages) {
    Lane lane = new Lane(lanes.size(), eventLoops, context, services, admission);
    services.bus().consume(LocalBus.pages(lanes.size()), pages);
    lanes.add(lane);
    return lane;
  }

  /** Brings stored rooms back and starts to take players. */
  public void open() {
    if (store != null) {
      services.directory().load(store.take());
    }
    services.membership().watch(() -> control(relay::followMembership), services.directory()::size);
    admission.enterPhase(Admission.Phase.OPEN);
    control(
        () -> {
          relay.start(this::admitVisitor, this::load);
          new Sweeper(services, rooms, admission, this::anyLane).schedule();
        });
  }

  /** Whether this node can take players now. */
  public boolean ready() {
    return admission.takesPlayers();
  }

  public boolean draining() {
    return admission.phase() == Admission.Phase.DRAINING;
  }

  public RoomList roomList() {
    return services.list();
  }

  public MemoryBudget memory() {
    return services.roomSettings().memory();
  }

  public Counters counters() {
    return services.counters();
  }

  public List<Status> nodes() {
    Membership membership = services.membership();
    return membership.nodes().entrySet().stream()
        .map(
            node -> {
              boolean self = node.getKey().equals(membership.self());
              Load load = self ? load() : relay.loadOf(node.getKey());
              return new Status(
                  node.getKey(),
                  node.getValue(),
                  self,
                  load.takesRooms(),
                  load.rooms(),
                  load.players());
            })
        .sorted(Comparator.comparing(Status::address))
        .toList();
  }

  public List<RoomStatus> rooms() {
    return rooms.all().stream().map(RoomVerticle::status).toList();
  }

  /** Stops being ready, then releases every room for another node or the next start to claim. */
  public void drain() {
    Promise<Void> released = Promise.promise();
    control(
        () -> {
          admission.enterPhase(Admission.Phase.DRAINING);
          // A lone node's rooms have nowhere to go, so nothing is gained by taking turns.
          List<RoomVerticle> inTurn = store == null ? List.copyOf(rooms.all()) : List.of();
          PacedDrain.each(vertx, inTurn, RoomVerticle::handOver)
              .onComplete(
                  done -> {
                    services.membership().endTerm();
                    awaitRelease(released, System.nanoTime() + DRAIN_TIMEOUT_NANOS);
                  });
        });
    released.future().await();
    if (store != null) {
      store.put(services.directory().export());
    }
  }

  private void awaitRelease(Promise<Void> released, long deadline) {
    boolean hopeless =
        services.membership().state() == Membership.State.NO_QUORUM
            || System.nanoTime() - deadline > 0;
    Future<Void> pause = vertx.timer(DRAIN_POLL_MS);
    if (rooms.count() == 0 || hopeless) {
      pause.onComplete(released);
    } else {
      pause.onComplete(over -> awaitRelease(released, deadline));
    }
  }

  /** Passes this node's share of the directory on to the others, and leaves. */
  @Override
  public void close() {
    services.membership().close();
    services.list().close();
    vertx.close().await();
    hazelcast.shutdown();
  }

  private void admitVisitor(
      ToRoom.Enter enter, Consumer<String> entered, Consumer<Refusal> refused) {
    admission.enter(enter, Set.of(), anyLane(), entered, refused);
  }

  private Load load() {
    List<RoomStatus> running = rooms();
    int players = running.stream().mapToInt(RoomStatus::players).sum();
    return new Load(rooms.settled(), admission.takesRooms(), running.size(), players);
  }

  private Lane anyLane() {
    return lanes.get(ThreadLocalRandom.current().nextInt(lanes.size()));
  }

  private void control(Runnable work) {
    services.control().runOnContext(v -> work.run());
  }
}
