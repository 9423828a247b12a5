package dev.roomhub.cluster.load;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import dev.roomhub.referee.Referees;
import dev.roomhub.telemetry.Counters;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Measures a node's {@link CpuUsage}. It blocks, and takes one reading at a time. */
final class UsageProbe {
  /** Ticks that are this late on average show a loop with no time left, whatever the cause. */
  private static final double LATE_MICROS = 25_000;

  /** Limits can change under a running process, but seldom do. */
  private static final int READINGS_FOR_LIMITS = 10;

  /** How fast a count grows. */
  private static final class Growth {
    private long before = -1;

    double to(long count) {
      long grown = before < 0 ? 0 : Math.max(0, count - before);
      before = count;
      return (double) grown;
    }
  }

  private record Loop(long thread, @Nullable Path figures, Growth nanos, SmoothedReading time) {}

  private final LinuxCpu kernel = new LinuxCpu(Path.of("/"));
  private final ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private final OperatingSystemMXBean system =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private final List<GarbageCollectorMXBean> collectors =
      ManagementFactory.getGarbageCollectorMXBeans();
  private final List<Loop> loops = new CopyOnWriteArrayList<>();
  private final Counters counters;
  private final Referees referees;
  private final Growth ticks = new Growth();
  private final Growth lateMicros = new Growth();
  private final Growth messages = new Growth();
  private final Growth collectingMs = new Growth();
  private final Growth processNanos = new Growth();
  private final Growth idleNanos = new Growth();
  private final SmoothedReading lateness = new SmoothedReading();
  private final SmoothedReading hubCpu = new SmoothedReading();
  private final SmoothedReading rulesCpu = new SmoothedReading();
  private final SmoothedReading neighbours = new SmoothedReading();
  private Map<Long, Long> nanosByThread = Map.of();
  private BitSet allowed = new BitSet();
  private double quota;
  private long readings;

  UsageProbe(Counters counters, Referees referees) {
    this.counters = counters;
    this.referees = referees;
  }

  /** Call it on that loop. */
  void addLoop() {
    loops.add(
        new Loop(
            Thread.currentThread().getId(),
            kernel.ownThread(),
            new Growth(),
            new SmoothedReading()));
  }

  /** For each loop in the order of their adding, as of the last reading. */
  double[] loopTimes() {
    return loops.stream().mapToDouble(loop -> loop.time().value()).toArray();
  }

  CpuUsage read(long elapsedNanos) {
    if (readings++ % READINGS_FOR_LIMITS == 0) {
      allowed = kernel.allowedCores();
      quota = Math.min(kernel.quota(), Runtime.getRuntime().availableProcessors());
    }
    double rules = (double) referees.takeCpuNanos() / elapsedNanos;
    rulesCpu.add(rules);
    long collected = collectors.stream().mapToLong(each -> each.getCollectionTime()).sum();
    hubCpu.add((javaThreadsNanos() + collectingMs.to(collected) * 1e6) / elapsedNanos);
    return new CpuUsage(
        loops.size(),
        loopTime(elapsedNanos),
        hubCpu.value(),
        rulesCpu.value(),
        cores(rules, elapsedNanos),
        messages.to(counters.messagesIn.sum() + counters.framesOut.sum()) * 1e9 / elapsedNanos,
        referees.processes());
  }

  private double loopTime(long elapsedNanos) {
    double sum = 0;
    for (Loop loop : loops) {
      long wanted = threads.getThreadCpuTime(loop.thread()) + kernel.waitedNanos(loop.figures());
      loop.time().add(Math.min(1, loop.nanos().to(wanted) / elapsedNanos));
      sum += loop.time().value();
    }
    double ticked = Math.max(1, ticks.to(counters.ticks.sum()));
    lateness.add(Math.min(1, lateMicros.to(counters.tickLateMicros.sum()) / ticked / LATE_MICROS));
    return Math.max(sum, lateness.value() * loops.size());
  }

  /** Compilers are not among them. */
  private double javaThreadsNanos() {
    long[] ids = threads.getAllThreadIds();
    long[] nanos = threads.getThreadCpuTime(ids);
    Map<Long, Long> read = new HashMap<>();
    double sum = 0;
    for (int i = 0; i < ids.length; i++) {
      read.put(ids[i], nanos[i]);
      sum += Math.max(0, nanos[i] - nanosByThread.getOrDefault(ids[i], nanos[i]));
    }
    nanosByThread = read;
    return sum;
  }

  /**
   * Cores beyond the first count only while no neighbour uses them. What a neighbour takes of the
   * first shows in the time that loops and rules need.
   */
  private double cores(double rules, long elapsedNanos) {
    OptionalLong idle = kernel.idleNanos(allowed);
    if (idle.isEmpty()) {
      return quota;
    }
    double ownOrIdle = processNanos.to(system.getProcessCpuTime()) + idleNanos.to(idle.getAsLong());
    if (readings > 1) {
      neighbours.add(Math.max(0, allowed.cardinality() - ownOrIdle / elapsedNanos - rules));
    }
    return Math.min(quota, Math.max(1, allowed.cardinality() - neighbours.value()));
  }
}
