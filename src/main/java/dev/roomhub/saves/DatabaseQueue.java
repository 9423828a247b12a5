package dev.roomhub.saves;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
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
 * The queue in front of the database. A key always takes the same single-threaded worker, which
 * keeps its operations in order. Work that does not fit, or has waited too long, fails without
 * running.
 */
final class DatabaseQueue implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(DatabaseQueue.class);

  private static final int MAX_WAITING_CHARS = 16 << 20;

  /** What an operation counts for besides its data, so that at most 4,096 wait. */
  private static final int OPERATION_CHARS = 4 << 10;

  private static final long MAX_WAIT_NANOS = SECONDS.toNanos(5);
  private static final long CLOSE_NANOS = SECONDS.toNanos(10);
  private static final long WARN_EVERY_NANOS = SECONDS.toNanos(60);

  private final Database database;
  private final List<ExecutorService> workers;
  private final Semaphore space = new Semaphore(MAX_WAITING_CHARS);
  private final AtomicBoolean warned = new AtomicBoolean();
  private volatile long unreachableAt = System.nanoTime();
  private long warnedAt = System.nanoTime() - WARN_EVERY_NANOS;

  DatabaseQueue(Database database) {
    this.database = database;
    this.workers =
        IntStream.range(0, database.writers())
            .mapToObj(i -> Executors.newSingleThreadExecutor(job -> new Thread(job, "saves-" + i)))
            .toList();
  }

  <T> CompletableFuture<T> submit(Saves.Key key, int chars, Database.Work<T> work) {
    int cost = OPERATION_CHARS + chars;
    if (!space.tryAcquire(cost)) {
      return CompletableFuture.failedFuture(warn(new SavesException("Too many saves are waiting")));
    }
    long askedAt = System.nanoTime();
    CompletableFuture<T> result = new CompletableFuture<>();
    Runnable job =
        () -> {
          try {
            result.complete(run(work, askedAt));
          } catch (Saves.Full full) {
            result.completeExceptionally(warn(full));
          } catch (SQLException | RuntimeException e) {
            result.completeExceptionally(
                warn(SavesException.because("The database is not available", e)));
          } finally {
            space.release(cost);
          }
        };
    try {
      workers.get(Math.floorMod(key.hashCode(), workers.size())).execute(job);
    } catch (RejectedExecutionException e) {
      space.release(cost);
      result.completeExceptionally(new SavesException("The hub is closing"));
    }
    return result;
  }

  private <T> T run(Database.Work<T> work, long askedAt) throws SQLException {
    // Work that queued behind a failed dial shares its fate, instead of waiting out one of its own.
    if (askedAt - unreachableAt < 0) {
      throw new SQLException("it cannot be reached");
    }
    if (System.nanoTime() - askedAt > MAX_WAIT_NANOS) {
      throw new SQLException("it is too slow");
    }
    try {
      T value = database.transaction(work);
      if (warned.getAndSet(false)) {
        LOG.info("Saves work again");
      }
      return value;
    } catch (SQLTransientConnectionException e) {
      unreachableAt = System.nanoTime();
      throw e;
    }
  }

  private synchronized RuntimeException warn(RuntimeException failure) {
    long now = System.nanoTime();
    if (now - warnedAt >= WARN_EVERY_NANOS) {
      warnedAt = now;
      warned.set(true);
      LOG.warn("Saves are failing. {}", failure.getMessage());
    }
    return failure;
  }

  @Override
  public void close() {
    workers.forEach(ExecutorService::shutdown);
    long deadline = System.nanoTime() + CLOSE_NANOS;
    try {
      for (ExecutorService worker : workers) {
        if (!worker.awaitTermination(deadline - System.nanoTime(), NANOSECONDS)) {
          LOG.warn("Closing with saves unwritten");
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      database.close();
    }
  }
}
