package dev.roomhub.cluster.owner;

import io.vertx.core.Future;
import io.vertx.core.Promise;

/**
 * Repeats one write to the directory until an attempt is answered. The first answer to any attempt
 * counts, so a slow directory still gets somewhere. Runs on one event loop.
 */
final class RetryingWrite {
  interface Target {
    /** Fails if it is unknown whether the write took effect. */
    Future<Boolean> write();

    boolean isWanted();

    /** Too much is unanswered already to send a second copy of anything. */
    boolean isBacklogged();
  }

  interface Timers {
    /** Returns what cancels it. */
    Runnable after(long ms, Runnable work);
  }

  static final long RETRY_MS = 50;

  /** Hazelcast takes up to 2 s to admit that a backup was lost as a node came or went. */
  static final long FIRST_TIMEOUT_MS = 400;

  private final Target target;
  private final Timers timers;
  private final Promise<Boolean> answer = Promise.promise();
  private Runnable cancelTimer = () -> {};
  private long timeoutMs = FIRST_TIMEOUT_MS;
  private int attempts;

  private RetryingWrite(Target target, Timers timers) {
    this.target = target;
    this.timers = timers;
  }

  /** Never fails. It may stay open for good once the write is no longer wanted. */
  static Future<Boolean> to(Target target, Timers timers) {
    RetryingWrite write = new RetryingWrite(target, timers);
    write.send();
    return write.answer.future();
  }

  private void send() {
    if (!target.isWanted()) {
      return;
    }
    int attempt = ++attempts;
    after(timeoutMs, this::overdue);
    target
        .write()
        .onComplete(
            result -> {
              cancelTimer.run();
              answer.tryComplete(result);
            },
            unsure -> {
              if (attempt == attempts && !answer.future().isComplete()) {
                after(RETRY_MS, this::send);
              }
            });
  }

  private void overdue() {
    timeoutMs *= 2;
    if (target.isBacklogged()) {
      after(timeoutMs, this::overdue);
    } else {
      send();
    }
  }

  private void after(long ms, Runnable work) {
    cancelTimer.run();
    cancelTimer = timers.after(ms, work);
  }
}
