package dev.roomhub.cluster.directory;

import dev.roomhub.cluster.member.Membership;

/**
 * One node's hold on one room, and the room's clock there.
 *
 * @param term the {@link Membership#term} in which the room was claimed
 * @param zeroNanos this JVM's {@link System#nanoTime} when the room's clock read 0
 */
public record Ownership(String code, long born, long epoch, int term, long zeroNanos) {
  private static final double NANOS_PER_MS = 1e6;

  /** {@code start} is what the clock of a new room reads. */
  public static Ownership of(
      String code, RoomEntry claimed, double start, int term, long clusterTime) {
    double clock = claimed.restorable() ? claimed.clockAt(clusterTime) : start;
    long zero = System.nanoTime() - (long) Math.ceil(clock * NANOS_PER_MS);
    return new Ownership(code, claimed.born(), claimed.epoch(), term, zero);
  }

  public double clockAt(long nanos) {
    return (nanos - zeroNanos) / NANOS_PER_MS;
  }

  /** Made anew for each attempt to write, because a merge changes the cluster's time. */
  RoomEntry entry(String node, double takenAt, byte[] snapshot, long clusterTime) {
    double origin = clusterTime - clockAt(System.nanoTime());
    return new RoomEntry(node, born, epoch, takenAt, origin, snapshot);
  }
}
