package dev.roomhub.budget;

import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Decides what a node has memory for. It counts what the node's rooms and sockets hold, by their
 * own estimates. As it fills, the largest holders are stopped first, then newcomers, and the small
 * ones that are there last.
 */
public final class MemoryBudget {
  private static final long SMALL_BYTES = 256 * 1024;
  private static final long MEDIUM_BYTES = 2 * 1024 * 1024;
  private static final double SHARE_FOR_LARGE = 0.7;
  private static final double SHARE_FOR_MEDIUM = 0.8;
  private static final double SHARE_FOR_NEWCOMERS = 0.9;

  /**
   * Half of what a small room takes with its sockets, its checkpoint and a share of the backups.
   */
  private static final long BUDGET_FOR_EACH_ROOM = 24 * 1024;

  private static final double SHARE_FOR_BACKLOG = 0.125;
  private static final double MAX_LIVE_HEAP_SHARE = 0.8;

  private final long limit;
  private final LiveHeap heap;
  private final AtomicLong used = new AtomicLong();
  private final AtomicLong backlog = new AtomicLong();

  public MemoryBudget(long limit) {
    this(limit, LiveHeap.ofThisJvm());
  }

  MemoryBudget(long limit, LiveHeap heap) {
    this.limit = limit;
    this.heap = heap;
  }

  /** The other half is for the program itself, the message being read, and the collector. */
  public static MemoryBudget halfOfTheHeap() {
    return new MemoryBudget(Runtime.getRuntime().maxMemory() / 2);
  }

  public static Refusal exhausted() {
    return new Refusal(CloseCode.BUSY, "The hub is busy: it has no memory for this right now.");
  }

  public long used() {
    return used.get();
  }

  public boolean takesNewcomers() {
    return used.get() < SHARE_FOR_NEWCOMERS * (double) limit;
  }

  /** For a node that has this many. The measured heap covers what the estimates miss. */
  public boolean takesAnotherRoom(int rooms) {
    return heap.share(rooms) <= MAX_LIVE_HEAP_SHARE
        && rooms < limit / BUDGET_FOR_EACH_ROOM
        && takesNewcomers();
  }

  /** False once rooms that have ended, and wait for the database, take their whole share. */
  public boolean takesBacklog() {
    return backlog.get() < SHARE_FOR_BACKLOG * (double) limit;
  }

  /**
   * Counts such a room as at least what keeps another from being opened. Gives what undoes that.
   */
  public Runnable addBacklog(long bytes) {
    long counted = Math.max(bytes, BUDGET_FOR_EACH_ROOM);
    backlog.addAndGet(counted);
    return () -> backlog.addAndGet(-counted);
  }

  public Account open() {
    return new Account();
  }

  /** What one holder has. It stays on one thread, and must be set to 0 in the end. */
  public final class Account {
    private long held;

    private Account() {}

    public long held() {
      return held;
    }

    /** False, with nothing changed, when it may not grow to that size. */
    public boolean resize(long bytes) {
      return resize(bytes, share(bytes));
    }

    /** The same with the rights of a small holder, for what play cannot go on without. */
    public boolean stretch(long bytes) {
      return resize(bytes, 1);
    }

    private boolean resize(long bytes, double share) {
      if (bytes > held && (double) (used.get() + bytes - held) > share * (double) limit) {
        return false;
      }
      set(bytes);
      return true;
    }

    /** For memory that is held already, and so cannot be refused. */
    public void set(long bytes) {
      if (bytes != held) {
        used.addAndGet(bytes - held);
        held = bytes;
      }
    }
  }

  private static double share(long bytes) {
    return bytes <= SMALL_BYTES ? 1 : bytes <= MEDIUM_BYTES ? SHARE_FOR_MEDIUM : SHARE_FOR_LARGE;
  }
}
