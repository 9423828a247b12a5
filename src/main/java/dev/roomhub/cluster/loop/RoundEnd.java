package dev.roomhub.cluster.loop;

import io.netty.channel.SingleThreadEventLoop;
import io.vertx.core.Context;
import io.vertx.core.internal.ContextInternal;

/**
 * Work for the end of an event loop's round, when its sockets have been read and all tasks and
 * timers that followed from that have run. It reaches under Vert.x, whose API has no such moment.
 */
public final class RoundEnd {
  private final SingleThreadEventLoop loop;
  private final Runnable task;
  private boolean due;

  public RoundEnd(Context context, Runnable work) {
    ContextInternal internal = (ContextInternal) context;
    loop = (SingleThreadEventLoop) internal.nettyEventLoop();
    task =
        () -> {
          due = false;
          internal.dispatch(work);
        };
  }

  /** Call it on the loop. The work runs once, after all that was asked for before it. */
  public void ask() {
    if (!due) {
      due = true;
      loop.executeAfterEventLoopIteration(task);
    }
  }
}
