package dev.roomhub.saves.database;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.roomhub.telemetry.Threads;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/**
 * Whether the database is known to be out of reach. While it is, one thread dials it, outside the
 * pools, which would wait ever longer between their tries.
 */
final class Reachability implements AutoCloseable {
  private static final long DIAL_EVERY_MS = 250;

  private final String address;
  private final Properties properties;
  private final ScheduledExecutorService dialler =
      Executors.newSingleThreadScheduledExecutor(Threads.named("database-dial"));
  private volatile boolean isLost;
  private volatile long failedAt = System.nanoTime();

  Reachability(String address, Properties properties) {
    this.address = address;
    this.properties = properties;
  }

  boolean isLost() {
    return isLost;
  }

  boolean hasFailedSince(long nanos) {
    return nanos - failedAt < 0;
  }

  synchronized void dialFailed() {
    failedAt = System.nanoTime();
    if (!isLost) {
      isLost = true;
      dialSoon();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A dial handles its own failure.
  private synchronized void dialSoon() {
    if (!dialler.isShutdown()) {
      dialler.schedule(this::dial, DIAL_EVERY_MS, MILLISECONDS);
    }
  }

  private void dial() {
    try (Connection ignored = DriverManager.getConnection(address, properties)) {
      isLost = false;
    } catch (SQLException | RuntimeException stillAway) {
      dialSoon();
    }
  }

  @Override
  public synchronized void close() {
    dialler.shutdownNow();
  }
}
