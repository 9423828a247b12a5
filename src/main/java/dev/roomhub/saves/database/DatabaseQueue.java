package dev.roomhub.saves.database;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.roomhub.progress.NotStored;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The queue in front of the database for one kind of work. A key always takes the same
 * single-threaded worker, which keeps its operations in order. Work that does not fit, or has
 * waited too long, fails without running.
 */
public final class DatabaseQueue {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseQueue.class);

  private static final int MAX_WAITING_CHARS = 16 << 20;

  /** What an operation counts for besides its data, so that at most 4,096 wait. */
  private static final int OPERATION_CHARS = 4 << 10;

  private static final long MAX_WAIT_NANOS = SECONDS.toNanos(5);
  private static final long CLOSE_NANOS = SECONDS.toNanos(10);
  private static final long WARN_EVERY_NANOS = SECONDS.toNanos(60);

  private final String what;
  private final Pool pool;
  private final List<ExecutorService> workers;
  private final Semaphore space = new Semaphore(MAX_WAITING_CHARS);
  private final AtomicBoolean warned = new AtomicBoolean();
  private long warnedAt = System.nanoTime() - WARN_EVERY_NANOS;

  /** {@code what} is a plural that names the work in the log. */
  public DatabaseQueue(String what, Pool pool, int mostWorkers) {
    this.what = what;
    this.pool = pool;
    String name = what.replace(' ', '-') + "-";
    this.workers =
        IntStream.range(0, Math.min(mostWorkers, pool.size()))
            .mapToObj(i -> Executors.newSingleThreadExecutor(job -> new Thread(job, name + i)))
            .toList();
  }

  /** The same, but it fails at once while the database is known to be out of reach. */
  public <T> CompletableFuture<T> submitIfReachable(Object key, long chars, Database.Work<T> work) {
    return pool.isOutOfReach()
        ? CompletableFuture.failedFuture(unavailable(Pool.unreachable()))
        : submit(key, chars, work);
  }

  public <T> CompletableFuture<T> submit(Object key, long chars, Database.Work<T> work) {
    // The largest operation fits only into an empty queue.
    int cost = (int) Math.min(OPERATION_CHARS + chars, MAX_WAITING_CHARS);
    if (!space.tryAcquire(cost)) {
      return CompletableFuture.failedFuture(
          warn(new DatabaseException("Too many " + what + " are waiting")));
    }
    long askedAt = System.nanoTime();
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable job =
        () -> {
          try {
            result.complete(run(work, askedAt));
          } catch (StorageFull full) {
            result.completeExceptionally(warn(full));
          } catch (NotStored refused) {
            boolean isFull = refused.reason() == NotStored.Reason.FULL;
            result.completeExceptionally(isFull ? warn(refused) : refused);
          } catch (SQLException | RuntimeException e) {
            result.completeExceptionally(unavailable(e));
          } finally {
            space.release(cost);
          }
        };
    try {
      workers.get(Math.floorMod(key.hashCode(), workers.size())).execute(job);
    } catch (RejectedExecutionException e) {
      space.release(cost);
      result.completeExceptionally(new DatabaseException("The hub is closing"));
    }
    return result;
  }

  private <T> T run(Database.Work<T> work, long askedAt) throws SQLException {
    T value = pool.transaction(work, askedAt, MAX_WAIT_NANOS);
    if (warned.getAndSet(false)) {
      LOG.info("{} work again", subject());
    }
    return value;
  }

  private RuntimeException unavailable(Exception cause) {
    return warn(DatabaseException.because("The database is not available", cause));
  }

  private synchronized RuntimeException warn(RuntimeException failure) {
    long now = System.nanoTime();
    if (now - warnedAt >= WARN_EVERY_NANOS) {
      warnedAt = now;
      warned.set(true);
      LOG.warn("{} are failing. {}", subject(), failure.getMessage());
    }
    return failure;
  }

  private String subject() {
    return Character.toUpperCase(what.charAt(0)) + what.substring(1);
  }

  public static long closingDeadline() {
    return System.nanoTime() + CLOSE_NANOS;
  }

  /** Takes no more work, and waits for what it has. */
  public void close(long deadline) {
    workers.forEach(ExecutorService::shutdown);
    try {
      for (ExecutorService worker : workers) {
        if (!worker.awaitTermination(deadline - System.nanoTime(), NANOSECONDS)) {
          LOG.warn("Closing with {} unfinished", what);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
