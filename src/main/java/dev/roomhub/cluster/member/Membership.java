package dev.roomhub.cluster.member;

import com.hazelcast.cluster.Member;
import com.hazelcast.core.HazelcastInstance;
import com.hazelcast.core.LifecycleEvent.LifecycleState;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who is in the cluster, and whether this node may act as part of it. Any thread may ask.
 *
 * <p>A room runs under the {@link #term} in which it was claimed. The term ends whenever others may
 * have taken this node's rooms: it was paused, lost its quorum, or is being merged. A thread of its
 * own keeps watch, because a busy event loop does not stop Hazelcast's heartbeats.
 */
public final class Membership {
  public enum State {
    ACTIVE,
    /** Woken from a pause, and not sure yet that the others still count it in. */
    UNCONFIRMED,
    MERGING,
    NO_QUORUM
  }

  private static final Logger LOG = LoggerFactory.getLogger(Membership.class);
  private static final long WATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /** Safely under the pause that evicts a node: 3 s, less the age of its last heartbeat. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1900);

  /** Shorter than the time after which Hazelcast writes without a lost node's backup. */
  private static final long TOUCH_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);

  private final HazelcastInstance hazelcast;
  private final String self;
  private final boolean clustered;
  private final int minNodes;
  private final Map<String, Long> heardAt = new ConcurrentHashMap<>();

  private volatile Map<String, String> nodes;
  private volatile State standing;
  private volatile int term;
  private volatile long watchedAt = System.nanoTime();
  private volatile boolean closed;
  private int openDoubts;
  private boolean merging;

  public Membership(HazelcastInstance hazelcast, ClusterSettings settings) {
    this.hazelcast = hazelcast;
    self = hazelcast.getCluster().getLocalMember().getAttribute(MemberBus.NODE_ID);
    clustered = settings.clustered();
    minNodes = clustered ? settings.minNodes() : 1;
    nodes = readNodes();
    standing = judge();
  }

  /**
   * Keeps watch until it is closed.
   *
   * @param changed runs on any thread after the set of nodes changed
   * @param probe returns once every member has answered, or throws
   */
  public void watch(Runnable changed, Supplier<?> probe) {
    if (!clustered) {
      return;
    }
    report();
    hazelcast.getLifecycleService().addLifecycleListener(event -> onLifecycle(event.getState()));
    watchedAt = System.nanoTime();
    daemon(
        "roomhub-watch",
        () -> {
          while (!closed) {
            LockSupport.parkNanos(WATCH_NANOS);
            look(changed, probe);
          }
        });
  }

  public String self() {
    return self;
  }

  /** The cluster address of each node by its id, this node included. */
  public Map<String, String> nodes() {
    return nodes;
  }

  public State state() {
    return standing;
  }

  public int term() {
    return term;
  }

  /** A woken room can get here before the watch does, so this looks for a pause too. */
  public boolean holds(int claimedIn, long nanos) {
    return (!clustered || nanos - watchedAt < PAUSE_NANOS) && claimedIn == term;
  }

  public synchronized void endTerm() {
    term = term + 1;
  }

  public void heard(String node) {
    heardAt.put(node, System.nanoTime());
  }

  /**
   * Whether a write that has just succeeded can be believed. A node that is cut off removes the
   * others one by one, and meanwhile its writes succeed with no backup.
   */
  public boolean hearsQuorum() {
    long now = System.nanoTime();
    long others = heardAt.values().stream().filter(at -> now - at < TOUCH_NANOS).count();
    return holds(term, now) && standing == State.ACTIVE && others + 1 >= minNodes;
  }

  /** Milliseconds that mean the same on every node, whatever its wall clock says. */
  public long clusterTime() {
    return hazelcast.getCluster().getClusterTime();
  }

  public void close() {
    closed = true;
  }

  private synchronized void look(Runnable changed, Supplier<?> probe) {
    Map<String, String> seen = readNodes();
    long now = System.nanoTime();
    if (now - watchedAt >= PAUSE_NANOS) {
      LOG.warn("This node was paused for {} ms", TimeUnit.NANOSECONDS.toMillis(now - watchedAt));
      openDoubts++;
      daemon("roomhub-probe", () -> resolveDoubt(probe));
    }
    boolean differs = !seen.equals(nodes);
    nodes = seen;
    heardAt.keySet().retainAll(seen.keySet());
    if (settle() || differs) {
      report();
      changed.run();
    }
    watchedAt = now;
  }

  /** Members that evicted this node do not answer it, so the probe lasts until it knows that. */
  private void resolveDoubt(Supplier<?> probe) {
    while (!closed) {
      try {
        var unused = probe.get();
        break;
      } catch (RuntimeException stillUnsure) {
        LockSupport.parkNanos(WATCH_NANOS);
      }
    }
    synchronized (this) {
      openDoubts--;
    }
  }

  private synchronized void onLifecycle(LifecycleState state) {
    merging = state == LifecycleState.MERGING;
    if (merging && settle()) {
      report();
    }
  }

  /** Returns whether the standing changed. */
  private boolean settle() {
    State before = standing;
    standing = judge();
    if (standing != before && before == State.ACTIVE) {
      endTerm();
    }
    return standing != before;
  }

  private State judge() {
    if (merging) {
      return State.MERGING;
    }
    if (nodes.size() < minNodes) {
      return State.NO_QUORUM;
    }
    return openDoubts > 0 ? State.UNCONFIRMED : State.ACTIVE;
  }

  private void report() {
    LOG.info(
        "Nodes in the cluster: {}; {}",
        nodes.size(),
        switch (standing) {
          case ACTIVE -> "running rooms";
          case UNCONFIRMED -> "checking that this node still belongs to it";
          case MERGING -> "merging with another part of it";
          case NO_QUORUM -> "running no rooms until there are " + minNodes;
        });
  }

  private Map<String, String> readNodes() {
    Map<String, String> found = new HashMap<>();
    for (Member member : hazelcast.getCluster().getMembers()) {
      String id = member.getAttribute(MemberBus.NODE_ID);
      if (id != null) {
        found.put(id, member.getAddress().getHost() + ":" + member.getAddress().getPort());
      }
    }
    return Map.copyOf(found);
  }

  private static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }
}
