package dev.roomhub.cluster.loop;

import io.vertx.core.Context;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;

/**
 * Runs tasks together when an event loop's round ends, so that a thread which they wake finds all
 * their work at once. Call it on the loop.
 */
public final class RoundQueue implements Executor {
  private final Queue<Runnable> tasks = new ArrayDeque<>();
  private final RoundEnd roundEnd;

  public RoundQueue(Context context) {
    roundEnd = new RoundEnd(context, this::runAll);
  }

  @Override
  public void execute(Runnable task) {
    tasks.add(task);
    roundEnd.ask();
  }

  private void runAll() {
    while (!tasks.isEmpty()) {
      tasks.remove().run();
    }
  }
}
