package dev.roomhub.cluster.owner;

import java.util.Set;

/**
 * Says in which sweeps a node asks the whole directory for the entries in its name. For that every
 * node looks through its share, so each of N nodes asks in every Nth sweep: a node's work then
 * follows its own share, however many others there are. Entries are lost when nodes come or go, so
 * then it asks in each sweep for a while.
 */
final class RollCalls {
  /** Longer than Hazelcast takes to put its partitions in order. */
  private static final int SWEEPS_AFTER_A_CHANGE = 3;

  private Set<String> nodes = Set.of();
  private int term;
  private int owed;
  private int skipped;

  /** Call it once in each sweep. */
  boolean isDue(Set<String> presentNodes, int presentTerm) {
    if (!presentNodes.equals(nodes) || presentTerm != term) {
      nodes = presentNodes;
      term = presentTerm;
      owed = SWEEPS_AFTER_A_CHANGE;
    }
    if (owed == 0 && ++skipped < nodes.size()) {
      return false;
    }
    owed = Math.max(0, owed - 1);
    skipped = 0;
    return true;
  }

  /** The last one failed, or found something that the next sweep has to see again. */
  void repeat() {
    owed = Math.max(owed, 1);
  }
}
