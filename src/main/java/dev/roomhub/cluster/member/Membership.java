package dev.roomhub.cluster.member;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who is in the cluster, and whether this node may act as part of it. Any thread may ask.
 *
 * <p>A room runs under the {@link #term} in which it was claimed. The term ends whenever others may
 * have taken this node's rooms: it was paused, lost its quorum, or is being merged. {@link
 * MembershipWatch} tells it what happens. Times are readings of {@link System#nanoTime}.
 */
public final class Membership {
  public enum State {
    /** The only state in which rooms run. */
    ACTIVE,
    /** Woken from a pause, and not sure yet that the others still count it in. */
    UNCONFIRMED,
    MERGING,
    NO_QUORUM
  }

  private static final Logger LOG = LoggerFactory.getLogger(Membership.class);

  /** Safely under the pause that evicts a node: 3 s, less the age of its last heartbeat. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1900);

  /** Shorter than the time after which Hazelcast writes without a lost node's backup. */
  private static final long HEARD_NANOS = TimeUnit.MILLISECONDS.toNanos(1500);

  private final LongSupplier clusterTime;
  private final String self;
  private final boolean clustered;
  private final int minNodes;
  private final Map<String, Long> heardAt = new ConcurrentHashMap<>();

  private volatile Map<String, String> nodes;
  private volatile State state;
  private volatile int term;
  private volatile long watchedAt;
  private int unconfirmedPauses;
  private boolean merging;

  Membership(
      String self,
      Map<String, String> nodes,
      ClusterSettings settings,
      LongSupplier clusterTime,
      long nanos) {
    this.self = self;
    this.nodes = nodes;
    this.clusterTime = clusterTime;
    clustered = settings.clustered();
    minNodes = clustered ? settings.minNodes() : 1;
    watchedAt = nanos;
    state = currentState();
  }

  public String self() {
    return self;
  }

  /** The cluster address of each node by its id, this node included. */
  public Map<String, String> nodes() {
    return nodes;
  }

  public State state() {
    return state;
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

  public void heard(String node, long nanos) {
    heardAt.put(node, nanos);
  }

  /**
   * Whether a write that has just succeeded can be believed. A node that is cut off removes the
   * others one by one, and meanwhile its writes succeed with no backup.
   */
  public boolean hearsQuorum(long nanos) {
    long others = heardAt.values().stream().filter(at -> nanos - at < HEARD_NANOS).count();
    return holds(term, nanos) && state == State.ACTIVE && others + 1 >= minNodes;
  }

  /** Milliseconds that mean the same on every node, whatever its wall clock says. */
  public long clusterTime() {
    return clusterTime.getAsLong();
  }

  /** The time until now was the node's start, and no pause. */
  void watchBegins(long nanos) {
    watchedAt = nanos;
    report();
  }

  /**
   * Takes one look at the member list. Returns whether the nodes or the state changed.
   *
   * @param paused runs after a pause, and must lead to one call of {@link #confirm}
   */
  synchronized boolean observe(Map<String, String> seen, long nanos, Runnable paused) {
    if (nanos - watchedAt >= PAUSE_NANOS) {
      LOG.warn("This node was paused for {} ms", TimeUnit.NANOSECONDS.toMillis(nanos - watchedAt));
      unconfirmedPauses++;
      paused.run();
    }
    boolean differs = !seen.equals(nodes);
    nodes = seen;
    heardAt.keySet().retainAll(seen.keySet());
    boolean changed = updateState() || differs;
    if (changed) {
      report();
    }
    // Last, so that no room finds the pause over and its term not yet ended.
    watchedAt = nanos;
    return changed;
  }

  /** Every member has answered since a pause. It counts from the next look. */
  synchronized void confirm() {
    unconfirmedPauses--;
  }

  /** A merge counts at once. Its end waits for the next look, which has the new members. */
  synchronized void setMerging(boolean underWay) {
    merging = underWay;
    if (merging && updateState()) {
      report();
    }
  }

  /** Returns whether the state changed. */
  private boolean updateState() {
    State before = state;
    state = currentState();
    if (state != before && before == State.ACTIVE) {
      endTerm();
    }
    return state != before;
  }

  private State currentState() {
    if (merging) {
      return State.MERGING;
    }
    if (nodes.size() < minNodes) {
      return State.NO_QUORUM;
    }
    return unconfirmedPauses > 0 ? State.UNCONFIRMED : State.ACTIVE;
  }

  private void report() {
    LOG.info(
        "Nodes in the cluster: {}; {}",
        nodes.size(),
        switch (state) {
          case ACTIVE -> "running rooms";
          case UNCONFIRMED -> "checking that this node still belongs to it";
          case MERGING -> "merging with another part of it";
          case NO_QUORUM -> "running no rooms until there are " + minNodes;
        });
  }
}
