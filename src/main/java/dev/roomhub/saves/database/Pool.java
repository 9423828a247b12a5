package dev.roomhub.saves.database;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.concurrent.Semaphore;

/**
 * Connections that threads get in the order in which they asked. A queue has few threads, so a long
 * one cannot keep the others from their turns.
 */
final class Pool implements AutoCloseable {
  private final HikariDataSource connections;
  private final Reachability reachability;
  private final Semaphore turns;

  Pool(HikariDataSource connections, Reachability reachability) {
    this.connections = connections;
    this.reachability = reachability;
    turns = new Semaphore(connections.getMaximumPoolSize(), true);
    // So that even its first connection is bound by the time-out.
    connections.setInitializationFailTimeout(-1);
  }

  int size() {
    return connections.getMaximumPoolSize();
  }

  boolean isOutOfReach() {
    return reachability.isLost();
  }

  /** Returns only after the commit, and rolls back what fails. Times are in nanoseconds. */
  <T> T transaction(Database.Work<T> work, long askedAt, long patience) throws SQLException {
    awaitTurn(askedAt + patience - System.nanoTime());
    try {
      // Work that queued behind a failed dial shares its fate, instead of waiting out its own.
      if (reachability.hasFailedSince(askedAt)) {
        throw unreachable();
      }
      return run(work);
    } finally {
      turns.release();
    }
  }

  static SQLException unreachable() {
    return new SQLException("it cannot be reached");
  }

  private void awaitTurn(long nanos) throws SQLException {
    try {
      if (nanos > 0 && turns.tryAcquire(nanos, NANOSECONDS)) {
        return;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    throw new SQLException("it is too slow");
  }

  private <T> T run(Database.Work<T> work) throws SQLException {
    try (Connection connection = connections.getConnection()) {
      connection.setAutoCommit(false);
      T result = work.run(connection);
      connection.commit();
      return result;
    } catch (SQLTransientConnectionException e) {
      reachability.dialFailed();
      throw e;
    }
  }

  @Override
  public void close() {
    connections.close();
  }
}
