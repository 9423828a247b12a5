package dev.roomhub.budget;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Measures how much of the long-lived heap is in use. Any thread may ask. */
final class LiveHeap {
  private static final List<MemoryPoolMXBean> POOLS =
      ManagementFactory.getMemoryPoolMXBeans().stream()
          .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
          .toList();

  private final DoubleSupplier measured;
  private double lastShare;
  private int roomsAtLastShare;

  LiveHeap(DoubleSupplier measured) {
    this.measured = measured;
  }

  static LiveHeap ofThisJvm() {
    return new LiveHeap(() -> POOLS.stream().mapToDouble(LiveHeap::survivingShare).max().orElse(0));
  }

  /** From 0 to 1, given how many rooms the node has now. */
  synchronized double share(int rooms) {
    double share = measured.getAsDouble();
    if (share != lastShare) {
      lastShare = share;
      roomsAtLastShare = rooms;
    }
    // The next collection may be hours away, so rooms that have ended since count as freed.
    return share * Math.min(1, rooms / Math.max(1.0, roomsAtLastShare));
  }

  /** Only what outlived the last collection counts: garbage is no reason to refuse anybody. */
  private static double survivingShare(MemoryPoolMXBean longLived) {
    MemoryUsage usage = longLived.getCollectionUsage();
    return usage == null || usage.getMax() <= 0 ? 0 : (double) usage.getUsed() / usage.getMax();
  }
}
