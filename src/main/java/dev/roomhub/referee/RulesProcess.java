package dev.roomhub.referee;

import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.protocol.control.Spec;
import java.util.Collection;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A {@link Child} with one version of a game's rules, and the rooms that run in it. */
final class RulesProcess {
  /** It outlasts its last room by this, for the next one. */
  private static final long LINGER_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Child child;
  private final Script script;
  private final RefereeLog log;
  private final Map<Integer, RoomRun> runs = new ConcurrentHashMap<>();
  private int lastRun;
  private long emptyAt = System.nanoTime();
  private volatile long residentKb;
  private long cpuNanosTaken;

  RulesProcess(Child child, Script script, RefereeLog log) {
    this.child = child;
    this.script = script;
    this.log = log;
    child.ask(
        Child.Kind.LOAD, 0, 0, out -> out.writeString(script.sources().toString()), reply -> {});
  }

  /** Call it once its first room is in. */
  CompletableFuture<?> followToItsEnd() {
    return child.ended().thenAccept(this::ended);
  }

  Collection<RoomRun> runs() {
    return runs.values();
  }

  long residentBytes() {
    return residentKb * 1024;
  }

  /** The CPU time that it has used since the last call. Blocks. */
  long takeCpuNanos() {
    long used = Math.max(0, child.cpuNanos() - cpuNanosTaken);
    cpuNanosTaken += used;
    return used;
  }

  boolean takesRoomOf(Script wanted) {
    return child.isUsable() && runs.size() < script.roomsInAProcess() && script.equals(wanted);
  }

  synchronized @Nullable RoomRun openIfItCan(
      Script wanted, Spec spec, String code, RoomRun.Listener listener) {
    return takesRoomOf(wanted) ? open(spec, code, listener) : null;
  }

  synchronized RoomRun open(Spec spec, String code, RoomRun.Listener listener) {
    RoomRun run = new RoomRun(this, ++lastRun, code, listener);
    runs.put(run.number(), run);
    ask(
        Child.Kind.OPEN,
        run,
        out -> {
          out.writeString(spec.namespace());
          out.writeString(spec.slot());
        },
        reply -> script.loadedIn(reply.micros()));
    return run;
  }

  synchronized void close(RoomRun run) {
    if (runs.remove(run.number()) != null) {
      emptyAt = System.nanoTime();
      ask(Child.Kind.CLOSE, run, out -> {}, reply -> {});
    }
  }

  synchronized void stopIfUnused() {
    if (runs.isEmpty() && System.nanoTime() - emptyAt > LINGER_NANOS) {
      child.kill(Child.Ending.BLAMELESS);
    }
  }

  /** {@code answered} is called only while the run goes on. */
  void ask(Child.Kind kind, RoomRun run, Consumer<WireWriter> payload, Consumer<Reply> answered) {
    child.ask(
        kind,
        run.number(),
        kind == Child.Kind.OPEN ? script.loadAllowanceMs() : 0,
        payload,
        reply -> {
          residentKb = reply.residentKb();
          reply.reports().forEach(report -> log.add(run.code(), report));
          if (kind == Child.Kind.TURN) {
            log.turnTook(reply.micros());
          }
          if (reply.failed()) {
            fail(run, kind == Child.Kind.OPEN ? Fault.UNLOADABLE : Fault.CRASH);
          } else if (runs.containsKey(run.number())) {
            answered.accept(reply);
          }
          if (reply.greediest() != 0) {
            child.kill(new Child.Ending(Fault.MEMORY, reply.greediest()));
          }
        });
  }

  private void fail(RoomRun run, Fault fault) {
    if (runs.containsKey(run.number())) {
      close(run);
      log.roomEnded(run.code(), fault);
      run.listener().failed(fault.reason());
    }
  }

  private synchronized void ended(Child.Ending ending) {
    Fault fault = ending.fault();
    RoomRun culprit = runs.get(ending.run());
    if (!runs.isEmpty()) {
      log.processLost(fault != null && fault != Fault.STANDSTILL);
    }
    if (fault != null
        && culprit != null
        && (fault != Fault.STANDSTILL || culprit.listener().keepsStandingStill())) {
      fail(culprit, fault);
    }
    runs.values().forEach(run -> run.listener().lost(ending.run() != 0));
    runs.clear();
  }
}
