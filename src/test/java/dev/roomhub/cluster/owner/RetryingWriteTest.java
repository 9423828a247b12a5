package dev.roomhub.cluster.owner;

import static dev.roomhub.cluster.owner.RetryingWrite.FIRST_TIMEOUT_MS;
import static dev.roomhub.cluster.owner.RetryingWrite.RETRY_MS;
import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class RetryingWriteTest implements RetryingWrite.Target {
  private final List<Promise<Boolean>> attempts = new ArrayList<>();
  private final List<Long> sentAt = new ArrayList<>();
  private final TreeMap<Long, Runnable> timers = new TreeMap<>();
  private long now;
  private boolean wanted = true;
  private boolean backlogged;
  private final Future<Boolean> answer = RetryingWrite.to(this, this::after);

  @Override
  public Future<Boolean> write() {
    Promise<Boolean> attempt = Promise.promise();
    attempts.add(attempt);
    sentAt.add(now);
    return attempt.future();
  }

  @Override
  public boolean isWanted() {
    return wanted;
  }

  @Override
  public boolean isBacklogged() {
    return backlogged;
  }

  private Runnable after(long ms, Runnable work) {
    long due = now + ms;
    timers.put(due, work);
    return () -> timers.remove(due);
  }

  private void pass(long ms) {
    long end = now + ms;
    while (!timers.isEmpty() && timers.firstKey() <= end) {
      now = timers.firstKey();
      timers.remove(now).run();
    }
    now = end;
  }

  @Test
  void silenceBringsEverRarerCopiesAndTheFirstAnswerCounts() {
    pass(5000);
    attempts.get(1).complete(true);
    attempts.get(0).complete(false);
    attempts.get(3).fail("unsure");
    pass(60_000);

    assertThat(sentAt).containsExactly(0L, 400L, 1200L, 2800L);
    assertThat(answer.result()).isTrue();
  }

  @Test
  void onlyAFailureOfTheNewestAttemptIsRetried() {
    pass(FIRST_TIMEOUT_MS);
    attempts.get(0).fail("unsure");
    pass(RETRY_MS);
    assertThat(attempts).hasSize(2);

    attempts.get(1).fail("unsure");
    pass(RETRY_MS);
    attempts.get(2).complete(false);

    assertThat(answer.result()).isFalse();
  }

  @Test
  void aBacklogHoldsCopiesBackButNotRetries() {
    backlogged = true;
    pass(5000);
    assertThat(attempts).hasSize(1);

    attempts.get(0).fail("unsure");
    pass(RETRY_MS);
    assertThat(attempts).hasSize(2);
  }

  @Test
  void anUnwantedWriteIsLeftAlone() {
    wanted = false;
    attempts.get(0).fail("unsure");
    pass(60_000);

    assertThat(attempts).hasSize(1);
    assertThat(timers).isEmpty();
  }
}
