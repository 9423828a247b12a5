package dev.roomhub.cluster.referees;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.map.IMap;
import com.hazelcast.map.listener.EntryAddedListener;
import dev.roomhub.cluster.member.Membership;
import dev.roomhub.protocol.control.Spec;
import dev.roomhub.referee.Referees;
import dev.roomhub.telemetry.RareLog;
import dev.roomhub.telemetry.Threads;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * What the nodes tell each other of their referees. An operator's namespace that any of them has
 * refereed stays so for as long as the cluster runs, or a node without that game would let a page
 * host it. Any thread may ask; the answers are at most a second old.
 */
public final class RefereeMap {
  private static final RareLog LOG = new RareLog(RefereeMap.class);
  private static final long SYNC_MS = 1_000;

  /** The value is empty. */
  private static final String NAMESPACE = "namespace ";

  /** The value has a line for each namespace and each spec's key that it can run. */
  private static final String NODE = "node ";

  private final IMap<String, String> map;
  private final Membership membership;
  private final Referees own;
  private final Set<String> namespaces = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService thread =
      new ScheduledThreadPoolExecutor(
          1, Threads.named("referee-map"), new ThreadPoolExecutor.DiscardPolicy());
  private volatile Map<String, String> entries = Map.of();

  /** The lines of all other nodes. */
  private volatile Set<String> ofOthers = Set.of();

  public RefereeMap(HazelcastInstance hazelcast, Membership membership, Referees own) {
    map = hazelcast.getMap("roomhub.referees");
    this.membership = membership;
    this.own = own;
  }

  /** For a node of a cluster. Blocks until it has read the others' once. */
  public void start() {
    // Until a node has heard of a new referee, it would let a page host that game.
    EntryAddedListener<String, String> atOnce = added -> thread.execute(this::sync);
    map.addEntryListener(atOnce, false);
    sync();
    var unused = thread.scheduleWithFixedDelay(this::sync, SYNC_MS, SYNC_MS, TimeUnit.MILLISECONDS);
  }

  public void close() {
    thread.shutdownNow();
  }

  boolean isRefereed(String namespace) {
    return namespaces.contains(namespace) || anotherHas(namespace);
  }

  boolean runs(String node, Spec spec) {
    return linesOf(node).anyMatch(spec.key()::equals);
  }

  boolean anotherHas(String namespace) {
    return ofOthers.contains(NAMESPACE + namespace);
  }

  boolean anotherRuns(Spec spec) {
    return ofOthers.contains(spec.key());
  }

  /** Every node writes again what the map lacks, so a split or a lost backup loses nothing. */
  private synchronized void sync() {
    try {
      Map<String, String> read = new HashMap<>();
      map.entrySet().forEach(entry -> read.put(entry.getKey(), entry.getValue()));
      entries = read;
      ofOthers =
          membership.nodes().keySet().stream()
              .filter(node -> !node.equals(membership.self()))
              .flatMap(this::linesOf)
              .collect(toSet());
      for (String key : read.keySet()) {
        if (key.startsWith(NAMESPACE)) {
          namespaces.add(key.substring(NAMESPACE.length()));
        } else if (!membership.nodes().containsKey(key.substring(NODE.length()))) {
          map.delete(key);
        }
      }
      List<Spec> specs = own.specs();
      specs.stream()
          .map(Spec::namespace)
          .filter(name -> !own.isBuiltIn(name))
          .forEach(namespaces::add);
      namespaces.forEach(namespace -> publish(NAMESPACE + namespace, ""));
      publish(
          NODE + membership.self(),
          specs.stream()
              .map(spec -> NAMESPACE + spec.namespace() + "\n" + spec.key())
              .sorted()
              .collect(joining("\n")));
    } catch (RuntimeException e) {
      if (!thread.isShutdown()) {
        LOG.warn("The other nodes' referees cannot be read: " + e);
      }
    }
  }

  private Stream<String> linesOf(String node) {
    return entries.getOrDefault(NODE + node, "").lines();
  }

  private void publish(String key, String value) {
    if (!value.equals(entries.get(key))) {
      map.set(key, value);
    }
  }
}
