package dev.roomhub.cluster.load;

import dev.roomhub.referee.Referees;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.RareLog;
import io.vertx.core.Context;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Measures the node twice a second, for its {@link RoomGate}. Runs on the control context. */
public final class LoadWatch {
  static final long EVERY_MS = 500;

  private static final RareLog LOG = new RareLog(LoadWatch.class);

  /** How much busier than the mean a loop may be, and still get the rooms of its own sockets. */
  private static final double LEAD = 0.1;

  private final Context control;
  private final RoomGate gate;
  private final Referees referees;
  private final UsageProbe probe;
  private double[] loopTimes = {};
  private long readAt = System.nanoTime();

  public LoadWatch(Context control, RoomGate gate, Counters counters, Referees referees) {
    this.control = control;
    this.gate = gate;
    this.referees = referees;
    probe = new UsageProbe(counters, referees);
  }

  /** Call it on that loop, in the order of the loops' numbers. */
  public void addLoop() {
    probe.addLoop();
  }

  /** The number of the loop for a new room: the one that is wished for, unless that is too busy. */
  public int loopFor(int wished) {
    double[] times = loopTimes;
    double mean = Arrays.stream(times).average().orElse(0);
    if (wished >= times.length || times[wished] <= Math.max(Forecast.LIMIT / 2, mean + LEAD)) {
      return wished;
    }
    int[] calm = IntStream.range(0, times.length).filter(loop -> times[loop] <= mean).toArray();
    return calm[ThreadLocalRandom.current().nextInt(calm.length)];
  }

  public void schedule(Supplier<Map<String, RoomMeter>> rooms) {
    control.owner().setTimer(EVERY_MS, id -> review(rooms));
  }

  private void review(Supplier<Map<String, RoomMeter>> rooms) {
    long elapsedNanos = System.nanoTime() - readAt;
    readAt += elapsedNanos;
    control
        .executeBlocking(() -> probe.read(elapsedNanos), false)
        .onFailure(cause -> LOG.warn("The node's use of its CPU cannot be measured", cause))
        .otherwise(CpuUsage.NONE)
        .onSuccess(
            usage -> {
              schedule(rooms);
              loopTimes = probe.loopTimes();
              spread(gate.review(TimeUnit.NANOSECONDS.toMillis(elapsedNanos), usage, rooms.get()));
            });
  }

  private void spread(Forecast forecast) {
    for (Kind kind : forecast.kinds()) {
      if (kind.refereed() && forecast.hasMeasured(kind)) {
        referees.spread(
            kind.game(), (int) forecast.roomsInAProcess(kind), forecast.processesWorthHaving());
      }
    }
  }
}
