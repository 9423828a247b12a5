package dev.roomhub.admin;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.roomhub.cluster.Node;
import dev.roomhub.protocol.codec.Json;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.eventbus.DeliveryOptions;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gathers every node's {@link NodeReport} over the event bus, and only while somebody looks. A node
 * that is frozen, or has no admin port, is shown with what its last heartbeat said. Runs on the
 * admin port's event loop.
 */
final class ClusterView {
  private static final long TIMEOUT_MS = 700;

  /** However many monitors are open, the nodes are asked no more often than this. */
  private static final long FRESH_MS = 250;

  private static final long LOOK_MS = 1000;

  private final LostNodes lost = new LostNodes();
  private final Node node;
  private final Vertx vertx;
  private @Nullable Future<Buffer> latest;

  ClusterView(Node node) {
    this.node = node;
    vertx = node.vertx();
  }

  void start() {
    Node.Status self = look().stream().filter(Node.Status::self).findAny().orElseThrow();
    vertx.eventBus().consumer(address(self), asked -> ownReport().onSuccess(asked::reply));
    vertx
        .eventBus()
        .<String>consumer(
            Farewell.addressOf(self),
            said -> {
              look();
              lost.leaves(said.body());
            });
    // Also while no monitor is open, for whoever opens one after a loss.
    vertx.setPeriodic(LOOK_MS, id -> look());
  }

  private List<Node.Status> look() {
    List<Node.Status> nodes = node.nodes();
    lost.see(nodes.stream().collect(toMap(Node.Status::id, Node.Status::address)), nowMs());
    return nodes;
  }

  private static long nowMs() {
    return TimeUnit.NANOSECONDS.toMillis(System.nanoTime());
  }

  Future<Buffer> json() {
    if (latest == null) {
      List<Future<ObjectNode>> nodes = look().stream().map(this::describe).toList();
      latest =
          Future.all(nodes)
              .map(
                  all ->
                      Buffer.buffer(
                          Json.MAPPER.createObjectNode().putPOJO("nodes", all.list()).toString()))
              .andThen(done -> vertx.setTimer(FRESH_MS, id -> latest = null));
    }
    return latest;
  }

  private Future<ObjectNode> describe(Node.Status status) {
    ObjectNode row = Json.MAPPER.valueToTree(status);
    return (status.self() ? ownReport() : ask(status))
        .map(report -> row.putRawValue("report", new RawValue(report)))
        .otherwise(row);
  }

  private Future<String> ask(Node.Status other) {
    return vertx
        .eventBus()
        .<String>request(address(other), "", new DeliveryOptions().setSendTimeout(TIMEOUT_MS))
        .map(reply -> reply.body());
  }

  private Future<String> ownReport() {
    look();
    List<LostNodes.Lost> losses = lost.at(nowMs());
    return vertx.executeBlocking(() -> Json.MAPPER.writeValueAsString(NodeReport.of(node, losses)));
  }

  private static String address(Node.Status status) {
    return status.id() + "/report";
  }
}
