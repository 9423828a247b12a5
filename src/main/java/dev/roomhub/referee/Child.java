package dev.roomhub.referee;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.protocol.codec.WireWriter;
import dev.roomhub.telemetry.RareLog;
import dev.roomhub.telemetry.Threads;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One Node.js process, and its pipe. It answers requests in order, so the first without an answer
 * is the one that runs: that is how a loop or a crash is laid at one room's door.
 *
 * <p>Any thread may ask, and none blocks. Replies and the end come on a thread of the child's.
 */
final class Child {
  enum Kind {
    LOAD(1, 10_000),
    OPEN(2, 1_000),
    TURN(3, 1_000),
    INSPECT(4, 1_000),
    CLOSE(5, 1_000),
    /** Loads, and runs the script once to see what it declares. */
    TRY(6, 10_000);

    private final int code;
    private final long deadlineMs;

    Kind(int code, long deadlineMs) {
      this.code = code;
      this.deadlineMs = deadlineMs;
    }
  }

  /** Why it ended, and in which run. A process that was killed has no fault. */
  record Ending(@Nullable Fault fault, int run) {
    static final Ending BLAMELESS = new Ending(null, 0);
  }

  @SuppressWarnings("ArrayRecordComponent") // never compared, and never changed
  private record Request(int run, long deadlineMs, byte[] frame, Consumer<Reply> answered) {}

  private static final RareLog LOG = new RareLog(Child.class);

  /** The wait is counted in checks, so a pause of the hub's own does not count. */
  private static final long CHECK_MS = 100;

  /** A request is to blame only if it ran. A busy machine may just not have let it. */
  private static final long RAN_MS = 250;

  private static final long FROZEN_GRACE_MS = 2_000;

  /** It waits this long for each reply that is still to come, so that one read takes many. */
  private static final long GATHER_NANOS = 150_000;

  private static final int GATHERED = 12;

  private final NodeJs node;
  private final String game;
  private final ScheduledExecutorService clock;
  private final BlockingQueue<Request> unsent = new LinkedBlockingQueue<>();
  private final Queue<Request> unanswered = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable Ending> killedFor = new AtomicReference<>();
  private final CompletableFuture<Ending> ended = new CompletableFuture<>();
  private volatile @Nullable Process process;

  // The clock's alone.
  private @Nullable Request watched;
  private long waitedMs;
  private long cpuBeforeMs;

  private Child(NodeJs node, String game, ScheduledExecutorService clock) {
    this.node = node;
    this.game = game;
    this.clock = clock;
  }

  static Child start(NodeJs node, String game, ScheduledExecutorService clock) {
    Child child = new Child(node, game, clock);
    Threads.named("referee-reader").newThread(child::live).start();
    return child;
  }

  /** Completes once the process is gone, after its last reply. */
  CompletableFuture<Ending> ended() {
    return ended;
  }

  /** False from the moment that it is known to end. */
  boolean isUsable() {
    return killedFor.get() == null && !ended.isDone();
  }

  /**
   * {@code moreMs} lengthens its deadline. The queue is bounded by its callers: each run has one
   * request of a kind under way.
   */
  void ask(
      Kind kind, int run, long moreMs, Consumer<WireWriter> payload, Consumer<Reply> answered) {
    WireWriter out = new WireWriter();
    out.writeByte(kind.code);
    out.writeUint(run);
    payload.accept(out);
    Request request = new Request(run, kind.deadlineMs + moreMs, out.toBytes(), answered);
    synchronized (this) {
      unanswered.add(request);
      unsent.add(request);
    }
  }

  /** The CPU time that it has used; 0 once it is gone. Blocks. */
  long cpuNanos() {
    Process running = process;
    return running == null
        ? 0
        : running.info().totalCpuDuration().map(Duration::toNanos).orElse(0L);
  }

  void kill(Ending why) {
    killedFor.compareAndSet(null, why);
    Process running = process;
    if (running != null) {
      // Not the Process's own, which would close the pipes with the last replies in them.
      running.toHandle().destroyForcibly();
    }
  }

  private void live() {
    Ending ending = Ending.BLAMELESS;
    try {
      ending = runToItsEnd(node.start(game));
    } catch (IOException | InterruptedException | RuntimeException e) {
      LOG.warn("The referee of " + game + " could not be run", e);
      kill(ending);
    }
    ended.complete(ending);
  }

  private Ending runToItsEnd(Process started) throws IOException, InterruptedException {
    process = started;
    Thread writer = Threads.named("referee-writer").newThread(() -> write(started));
    writer.start();
    var checks =
        clock.scheduleWithFixedDelay(this::check, CHECK_MS, CHECK_MS, TimeUnit.MILLISECONDS);
    try (InputStream errors = started.getErrorStream()) {
      if (isUsable()) {
        read(started);
      }
      started.toHandle().destroyForcibly();
      started.waitFor();
      Ending known = killedFor.get();
      return known != null ? known : explain(new String(errors.readAllBytes(), UTF_8));
    } finally {
      checks.cancel(false);
      writer.interrupt();
    }
  }

  /** Node.js has last words when it crashes, and none when it is killed. */
  private Ending explain(String lastWords) {
    Request running = unanswered.peek();
    if (lastWords.isBlank() || running == null) {
      return Ending.BLAMELESS;
    }
    if (lastWords.contains("out of memory")) {
      return new Ending(Fault.MEMORY, running.run);
    }
    String cause =
        lastWords
            .lines()
            .filter(line -> line.chars().anyMatch(Character::isLetter))
            .findFirst()
            .orElse("");
    LOG.warn(
        "Node.js crashed under the referee of "
            + game
            + ": "
            + cause.substring(0, Math.min(200, cause.length())));
    return new Ending(Fault.CRASH, running.run);
  }

  private void write(Process to) {
    try (DataOutputStream out = new DataOutputStream(to.getOutputStream())) {
      out.write(node.program());
      while (true) {
        if (unsent.isEmpty()) {
          out.flush();
        }
        byte[] frame = unsent.take().frame;
        out.writeInt(frame.length);
        out.write(frame);
      }
    } catch (IOException | InterruptedException gone) {
      // The reader sees the process end.
    }
  }

  private void read(Process from) throws IOException {
    try (DataInputStream in = new DataInputStream(from.getInputStream())) {
      while (true) {
        byte[] frame = new byte[in.readInt()];
        in.readFully(frame);
        unanswered.remove().answered.accept(Reply.parse(frame));
        if (!unanswered.isEmpty() && in.available() == 0) {
          LockSupport.parkNanos(GATHER_NANOS * Math.min(unanswered.size(), GATHERED));
        }
      }
    } catch (EOFException gone) {
      // The process has ended.
    }
  }

  @SuppressWarnings("ReferenceEquality") // Each request is its own object.
  private void check() {
    Request first = unanswered.peek();
    if (first == null || first != watched) {
      watched = first;
      waitedMs = 0;
      return;
    }
    long cpuMs = TimeUnit.NANOSECONDS.toMillis(cpuNanos());
    cpuBeforeMs = waitedMs == 0 ? cpuMs : cpuBeforeMs;
    waitedMs += CHECK_MS;
    if (waitedMs >= first.deadlineMs && cpuMs - cpuBeforeMs >= RAN_MS) {
      kill(new Ending(Fault.ENDLESS, first.run));
    } else if (waitedMs >= first.deadlineMs + FROZEN_GRACE_MS) {
      kill(new Ending(Fault.STANDSTILL, first.run));
    }
  }
}
