package dev.roomhub.admin;

import dev.roomhub.cluster.Node;
import dev.roomhub.web.http.LocalRequests;
import io.vertx.core.Future;
import io.vertx.core.VerticleBase;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** The operators' port. It shares no server and no files with the public one. */
public final class AdminPort extends VerticleBase {
  private static final int IDLE_SECONDS = 120;

  private record Page(String type, Supplier<Future<Buffer>> body) {}

  private final String bind;
  private final boolean loopback;
  private final Metrics metrics;
  private final ClusterView cluster;
  private final Map<String, Page> pages;
  private volatile int port;

  private AdminPort(Node node, String bind, int port) {
    this.bind = bind;
    this.port = port;
    loopback = new InetSocketAddress(bind, port).getAddress().isLoopbackAddress();
    metrics = new Metrics(node);
    cluster = new ClusterView(node);
    pages =
        Map.of(
            "/", file("text/html", "/monitor/index.html"),
            "/monitor.css", file("text/css", "/monitor/monitor.css"),
            "/monitor.js", file("text/javascript", "/monitor/monitor.js"),
            "/icon.svg", file("image/svg+xml", "/webroot/icon.svg"),
            "/status", new Page("application/json", cluster::json),
            "/metrics", new Page("text/plain; version=0.0.4", this::scrape));
  }

  /**
   * Opens the port, which then closes with the node. Blocks.
   *
   * @throws java.util.concurrent.CompletionException if the port cannot be opened
   */
  public static AdminPort listen(Node node, String bind, int port) {
    AdminPort admin = new AdminPort(node, bind, port);
    node.vertx().deployVerticle(admin).toCompletionStage().toCompletableFuture().join();
    return admin;
  }

  public int port() {
    return port;
  }

  @Override
  public Future<?> start() {
    cluster.start();
    return vertx
        .createHttpServer(
            new HttpServerOptions().setHttp2ClearTextEnabled(false).setIdleTimeout(IDLE_SECONDS))
        .requestHandler(this::answer)
        // A connection that breaks is nothing for the log.
        .exceptionHandler(broken -> {})
        .listen(port, bind)
        .onSuccess(server -> port = server.actualPort())
        .onFailure(cause -> metrics.close());
  }

  @Override
  public Future<?> stop() {
    metrics.close();
    return Future.succeededFuture();
  }

  private void answer(HttpServerRequest request) {
    HttpServerResponse response =
        request
            .response()
            .putHeader("Cache-Control", "no-store")
            .putHeader("X-Content-Type-Options", "nosniff")
            .putHeader("Content-Security-Policy", "default-src 'self'");
    Page page = pages.get(Objects.requireNonNullElse(request.path(), ""));
    if (loopback && !LocalRequests.namesThisMachine(request)) {
      response.setStatusCode(403).end("Ask for this port by localhost or by its IP address.\n");
    } else if (page == null) {
      response.setStatusCode(404).end("The monitor is at / and the metrics are at /metrics.\n");
    } else {
      page.body()
          .get()
          .onComplete(
              body -> response.putHeader("Content-Type", page.type() + "; charset=utf-8").end(body),
              cause -> response.setStatusCode(503).end("This node cannot tell now.\n"));
    }
  }

  private Future<Buffer> scrape() {
    return vertx.executeBlocking(() -> Buffer.buffer(metrics.scrape()));
  }

  private Page file(String type, String resource) {
    return new Page(type, () -> vertx.executeBlocking(() -> read(resource)));
  }

  private static Buffer read(String resource) throws IOException {
    try (InputStream in = AdminPort.class.getResourceAsStream(resource)) {
      return Buffer.buffer(Objects.requireNonNull(in, resource).readAllBytes());
    }
  }
}
