package dev.roomhub.cluster.relay;

import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.Outbox;
import dev.roomhub.cluster.bus.Route;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.loop.RoundEnd;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.RareLog;
import io.netty.util.collection.LongObjectHashMap;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.MessageProducer;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Carries sockets' traffic between this node and rooms on other nodes, both ways, through the one
 * clustered address that each node has. Runs on the control context.
 */
public final class Relay {
  private static final RareLog LOG = new RareLog(Relay.class);
  private static final long HEARTBEAT_MS = 250;

  /** For a broken bus between two members. A node that has failed is removed sooner. */
  private static final long SILENCE_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final long MAX_UNSENT_BYTES =
      Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 32);

  /** How a join from another node is taken to its room here. */
  public interface Entrance {
    void enter(ToRoom.Enter enter, Consumer<String> entered, Consumer<Refusal> refused);
  }

  private final LocalBus bus;
  private final Counters counters;
  private final Vertx vertx;
  private final Membership membership;
  private final Outbox outbox;
  private final RoundEnd flushing;
  private final Map<String, Peer> peers = new ConcurrentHashMap<>();
  private final LongObjectHashMap<Peer> peerOfGuest = new LongObjectHashMap<>();
  private Load load = Load.UNKNOWN;
  private int peerNumbers;
  private long sessions;

  public Relay(Context control, LocalBus bus, Membership membership, Counters counters) {
    this.bus = bus;
    this.membership = membership;
    this.counters = counters;
    vertx = control.owner();
    outbox = new Outbox(bus);
    flushing = new RoundEnd(control, this::flush);
  }

  public void start(Entrance entrance, Supplier<Load> ownLoad) {
    bus.consume(LocalBus.TO_OTHER_NODES, this::fromGuest);
    bus.consume(LocalBus.pages(Links.RELAY), this::toVisitors);
    vertx.eventBus().<Buffer>consumer(membership.self(), batch -> receive(batch.body(), entrance));
    vertx.setPeriodic(1, HEARTBEAT_MS, id -> heartbeat(ownLoad));
  }

  /** Returns false if that node cannot be reached now. */
  public boolean forward(String node, ToRoom.Enter enter) {
    Peer peer = peers.get(node);
    if (peer == null || peer.stream.congested()) {
      return false;
    }
    peer.guests.add(enter.link());
    peerOfGuest.put(enter.link(), peer);
    fromGuest(enter);
    return true;
  }

  /** The other node with the fewest rooms among those that take more. */
  public @Nullable String emptiestNode() {
    return peers.entrySet().stream()
        .filter(peer -> peer.getValue().load.takesRooms())
        .min(Comparator.comparingInt(peer -> peer.getValue().load.rooms()))
        .map(Map.Entry::getKey)
        .orElse(null);
  }

  public boolean othersSettled() {
    return membership.nodes().keySet().stream()
        .allMatch(node -> node.equals(membership.self()) || loadOf(node).settled());
  }

  /** Any thread may ask. */
  public Load loadOf(String node) {
    Peer peer = peers.get(node);
    return peer == null ? Load.UNKNOWN : peer.load;
  }

  public void followMembership() {
    Map<String, String> nodes = membership.nodes();
    peers.forEach(
        (node, peer) -> {
          if (!nodes.containsKey(node)) {
            peers.remove(node);
            giveUpSockets(peer);
          }
        });
    for (String node : nodes.keySet()) {
      if (!node.equals(membership.self()) && !peers.containsKey(node)) {
        MessageProducer<Buffer> wire = vertx.eventBus().sender(node);
        PeerStream stream =
            new PeerStream(
                membership.self(), wire::write, () -> ++sessions, () -> load, MAX_UNSENT_BYTES);
        peers.put(node, new Peer(++peerNumbers, stream));
      }
    }
  }

  private void heartbeat(Supplier<Load> ownLoad) {
    followMembership();
    if (peers.isEmpty()) {
      return;
    }
    load = ownLoad.get();
    for (Peer peer : peers.values()) {
      if (System.nanoTime() - peer.heardAt > SILENCE_NANOS && peer.hasSockets()) {
        reset(peer, "has gone silent");
      }
      // Even an empty batch shows that this node lives, and whether the one before it was lost.
      var unused = peer.stream.batch();
    }
    flushing.ask();
  }

  private void fromGuest(ToRoom message) {
    Peer peer = peerOfGuest.get(message.link());
    if (peer == null) {
      return;
    }
    if (message instanceof ToRoom.Drop) {
      peerOfGuest.remove(message.link());
      peer.guests.remove(message.link());
    }
    peer.stream.batch().add(message);
    flushing.ask();
  }

  private void toVisitors(ToPage.Delivery delivery) {
    for (Peer peer : peers.values()) {
      delivery.items().forEach(peer::deliver);
    }
    flushing.ask();
  }

  private void receive(Buffer bytes, Entrance entrance) {
    Peer peer = null;
    try {
      Batch.Reader batch = new Batch.Reader(bytes);
      peer = admit(batch.header());
      if (peer != null) {
        Peer from = peer;
        batch.read(from.number, message -> fromVisitor(message, from, entrance), outbox::add);
      }
    } catch (RuntimeException unreadable) {
      LOG.warn("A message from another node cannot be read", unreadable);
      if (peer != null) {
        reset(peer, "sent what this one cannot read");
      }
    }
    outbox.flush();
  }

  /** Returns null for a batch to ignore, such as one from an evicted node that has woken up. */
  private @Nullable Peer admit(Batch.Header header) {
    Peer peer = peers.get(header.sender());
    if (peer == null) {
      return null;
    }
    switch (peer.stream.arrive(header)) {
      case STALE -> {
        return null;
      }
      case GAP -> {
        // What is in this batch belongs to sockets that the sender is about to give up.
        reset(peer, "sent messages that were lost");
        return null;
      }
      case RESTARTED -> giveUpSockets(peer);
      case IN_ORDER -> {}
    }
    peer.heardAt = System.nanoTime();
    peer.load = header.load();
    membership.heard(header.sender());
    return peer;
  }

  private void fromVisitor(ToRoom message, Peer peer, Entrance entrance) {
    if (message instanceof ToRoom.Enter enter) {
      Route route = new Route(bus);
      peer.visitors.put(enter.link(), route);
      entrance.enter(
          enter,
          route::open,
          refusal -> {
            peer.refuse(enter.link(), refusal);
            flushing.ask();
          });
    } else {
      peer.visit(message);
    }
  }

  private void reset(Peer peer, String because) {
    if (peer.hasSockets()) {
      counters.linkResets.increment();
      LOG.warn("Another node " + because + "; the players between the two will resume");
    }
    peer.stream.restart();
    giveUpSockets(peer);
    var unused = peer.stream.batch();
    flushing.ask();
  }

  /** Each guest's gateway answers with a drop, which reaches a room that may still know it. */
  private void giveUpSockets(Peer peer) {
    peer.dropVisitors();
    outbox.send(ToPage.Close.moved(peer.guests.stream().mapToLong(Long::longValue).toArray()));
  }

  private void flush() {
    for (Peer peer : peers.values()) {
      if (!peer.stream.flush() && peer.hasSockets()) {
        reset(peer, "does not keep up");
      }
    }
  }
}
