package dev.roomhub.gateway;

import dev.roomhub.cluster.Node;
import dev.roomhub.gateway.limits.AddressLimits;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpServerRequest;
import java.util.ArrayList;
import java.util.List;

/** The public port, served by one routing verticle on each event loop. Its calls block. */
public final class Gateway {
  /** Time for close frames to leave, and for rooms on other nodes to hear of the drops. */
  private static final long CLOSE_GRACE_MS = 100;

  private final Node node;
  private final List<RoutingVerticle> routers = new ArrayList<>();

  private Gateway(Node node) {
    this.node = node;
  }

  /**
   * Opens the port.
   *
   * @param pages answers every request that is not for the WebSocket
   * @throws java.util.concurrent.CompletionException if the port cannot be opened
   */
  public static Gateway listen(
      GatewaySettings settings, Node node, Handler<HttpServerRequest> pages, int eventLoops) {
    Gateway gateway = new Gateway(node);
    AddressLimits addresses = new AddressLimits();
    node.vertx()
        .deployVerticle(
            () -> {
              RoutingVerticle router = new RoutingVerticle(settings, node, addresses, pages);
              gateway.routers.add(router);
              return router;
            },
            new DeploymentOptions().setInstances(eventLoops))
        .toCompletionStage()
        .toCompletableFuture()
        .join();
    return gateway;
  }

  public int port() {
    return routers.get(0).port();
  }

  /** Tells every page to dial again, which takes it to another node. */
  public void closeSockets() {
    Future.join(routers.stream().map(RoutingVerticle::closeSockets).toList()).await();
    node.vertx().timer(CLOSE_GRACE_MS).await();
  }
}
