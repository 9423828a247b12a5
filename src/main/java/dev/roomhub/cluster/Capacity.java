package dev.roomhub.cluster;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;

/** Whether this node has the memory for one more room. */
final class Capacity {
  /** A small room with its sockets, its checkpoint and a share of the backups. */
  private static final long ROOM_BYTES = 48 * 1024;

  private static final double MAX_HEAP_SHARE = 0.8;

  private final long heap = Runtime.getRuntime().maxMemory();
  private final List<MemoryPoolMXBean> pools =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toList();

  private double lastShare;
  private int roomsAtLastShare;

  synchronized boolean fitsAnother(int rooms) {
    double share = pools.stream().mapToDouble(Capacity::keptShare).max().orElse(0);
    if (share != lastShare) {
      lastShare = share;
      roomsAtLastShare = rooms;
    }
    // The next collection may be hours away, so rooms that have ended since count as freed.
    double estimate = share * Math.min(1, rooms / Math.max(1.0, roomsAtLastShare));
    return rooms < heap / ROOM_BYTES && estimate <= MAX_HEAP_SHARE;
  }

  /** Only what outlived the last collection counts: garbage is no reason to refuse anybody. */
  private static double keptShare(MemoryPoolMXBean longLived) {
    MemoryUsage kept = longLived.getCollectionUsage();
    return kept == null || kept.getMax() <= 0 ? 0 : (double) kept.getUsed() / kept.getMax();
  }
}
