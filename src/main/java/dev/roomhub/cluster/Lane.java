package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.Links;
import dev.roomhub.cluster.bus.LocalBus;
import dev.roomhub.cluster.bus.Route;
import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.cluster.directory.RoutineCheckpoints;
import dev.roomhub.cluster.loop.LoopBatching;
import dev.roomhub.cluster.loop.Ticker;
import dev.roomhub.protocol.Refusal;
import io.vertx.core.Context;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One event loop's door to the rooms. Its sockets, and the rooms that they create, all run on that
 * loop, and nothing here may be called from another.
 */
public final class Lane {
  private final int number;
  private final Context context;
  private final LocalBus bus;
  private final Admission admission;
  private final Ticker ticker;
  private final LoopBatching batching;
  private final RoutineCheckpoints checkpoints;
  private long serial;

  Lane(int number, int lanes, Context context, Services services, Admission admission) {
    this.number = number;
    this.context = context;
    this.admission = admission;
    bus = services.bus();
    ticker = new Ticker(context, services.counters());
    batching = new LoopBatching(context, ticker, lanes);
    checkpoints = new RoutineCheckpoints(services.directory(), context);
  }

  public long newLink() {
    return Links.local(++serial, number);
  }

  /**
   * Finds, restores or creates the room, on any node, and gives it the join.
   *
   * @param passed the drop-in rooms that have turned this join away
   */
  public Route enter(ToRoom.Enter enter, Set<String> passed, Consumer<Refusal> refused) {
    Route route = new Route(bus);
    admission.enter(
        enter,
        passed,
        this,
        address -> context.runOnContext(v -> route.open(address)),
        refusal -> context.runOnContext(v -> refused.accept(refusal)));
    return route;
  }

  public LoopBatching batching() {
    return batching;
  }

  Context context() {
    return context;
  }

  RoutineCheckpoints checkpoints() {
    return checkpoints;
  }

  Ticker ticker() {
    return ticker;
  }
}
