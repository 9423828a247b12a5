package dev.roomhub.cluster.loop;

import io.vertx.core.Future;
import io.vertx.core.Vertx;
import java.util.List;
import java.util.function.Consumer;

/**
 * Sends rooms or pages to other nodes a few at a time. All at once they would queue up there, and
 * each would pause for as long as it takes to move them all.
 */
public final class PacedDrain {
  private static final long STEP_MS = 25;
  private static final int LEAST_IN_A_STEP = 2;

  /** However many there are, it is over in 3 s. */
  private static final int MOST_STEPS = 120;

  private PacedDrain() {}

  /** Runs on the caller's context, and completes after the last item. */
  public static <T> Future<Void> each(Vertx vertx, List<T> items, Consumer<T> move) {
    int inAStep = Math.max(LEAST_IN_A_STEP, items.size() / MOST_STEPS + 1);
    Future<Void> moved = Future.succeededFuture();
    for (int first = 0; first < items.size(); first += inAStep) {
      List<T> some = items.subList(first, Math.min(items.size(), first + inAStep));
      moved = moved.andThen(before -> some.forEach(move)).compose(done -> vertx.timer(STEP_MS));
    }
    return moved;
  }
}
