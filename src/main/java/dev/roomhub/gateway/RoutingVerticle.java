package dev.roomhub.gateway;

import dev.roomhub.cluster.Node;
import dev.roomhub.cluster.RoomConnector;
import dev.roomhub.cluster.bus.ToPage;
import dev.roomhub.cluster.loop.LoopBatching;
import dev.roomhub.cluster.loop.PacedDrain;
import dev.roomhub.gateway.limits.AddressLimits;
import dev.roomhub.gateway.limits.Origins;
import dev.roomhub.gateway.limits.Quota;
import dev.roomhub.gateway.progress.ProgressAccess;
import dev.roomhub.gateway.socket.Framing;
import dev.roomhub.gateway.socket.Inbox;
import dev.roomhub.protocol.CloseCode;
import dev.roomhub.protocol.Refusal;
import dev.roomhub.protocol.binary.MessageType;
import io.netty.buffer.ByteBuf;
import io.netty.util.collection.LongObjectHashMap;
import io.vertx.core.Future;
import io.vertx.core.Handler;
import io.vertx.core.Promise;
import io.vertx.core.VerticleBase;
import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.ServerWebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One event loop's share of the public port. It maps the WebSockets at {@code /ws} to rooms, and
 * leaves every other request to the web pages.
 */
final class RoutingVerticle extends VerticleBase {
  static final long CHECK_MS = 200;

  private final GatewaySettings settings;
  private final Node node;
  private final AddressLimits addresses;
  private final IdleConnections idle = new IdleConnections();
  private final Handler<HttpServerRequest> pages;
  private final LongObjectHashMap<PageSocket> sockets = new LongObjectHashMap<>();
  private final List<PageSocket> unflushed = new ArrayList<>();
  private volatile int port;
  private long checkedAt = PageSocket.now();

  RoutingVerticle(
      GatewaySettings settings,
      Node node,
      AddressLimits addresses,
      Handler<HttpServerRequest> pages) {
    this.addresses = addresses;
    this.settings = settings;
    this.node = node;
    this.pages = pages;
  }

  @Override
  public Future<?> start() {
    RoomConnector connector = node.addLoop(context, this::deliver);
    PageSocket.Shared shared =
        new PageSocket.Shared(
            settings,
            connector,
            new RoomListHandler(node.roomList(), context, settings.listRooms()),
            new ProgressAccess(node.progress(), context, node::isRefereed),
            node.counters(),
            node.memory());
    vertx.setPeriodic(CHECK_MS, id -> check(connector.batching()));
    HttpServerOptions options =
        new HttpServerOptions()
            .setHttp2ClearTextEnabled(false)
            // Compression would take 185 KB a socket and five times the CPU.
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false)
            .setMaxWebSocketFrameSize(Inbox.MAX_MESSAGE_BYTES);
    return vertx
        .createHttpServer(options)
        .connectionHandler(idle::opened)
        .requestHandler(request -> route(request, shared))
        // A connection that breaks is nothing for the log.
        .exceptionHandler(broken -> {})
        // Servers that ask for the same negative port share one free port.
        .listen(settings.port() == 0 ? -1 : settings.port(), settings.bind())
        .onSuccess(server -> port = server.actualPort());
  }

  int port() {
    return port;
  }

  /** Sends every page to another node. Any thread may call. */
  Future<Void> closeSockets() {
    Promise<Void> closed = Promise.promise();
    Consumer<PageSocket> close =
        socket -> socket.close(CloseCode.MOVED, "This server is stopping.");
    context.runOnContext(v -> PacedDrain.each(vertx, all(), close).onComplete(closed));
    return closed.future();
  }

  private void route(HttpServerRequest request, PageSocket.Shared shared) {
    idle.asked(request);
    if (!"/ws".equals(request.path())) {
      pages.handle(request);
    } else if (HttpMethod.HEAD.equals(request.method())) {
      // A page on any site asks whether a dial would get through.
      request
          .response()
          .setStatusCode(node.draining() ? 503 : 204)
          .putHeader(HttpHeaders.ACCESS_CONTROL_ALLOW_ORIGIN, "*")
          .putHeader(HttpHeaders.CACHE_CONTROL, "no-store")
          .end();
    } else if (!request.canUpgradeToWebSocket()) {
      request.response().setStatusCode(400).end("This address takes WebSockets only.");
    } else if (node.draining()) {
      // A proxy can then try the next node within the same dial.
      request.response().setStatusCode(503).end("This server is stopping.");
    } else {
      boolean allowed =
          Origins.allows(
              settings.origins(),
              request.getHeader(HttpHeaders.ORIGIN),
              request.getHeader(HttpHeaders.HOST));
      String client =
          settings
              .proxies()
              .client(
                  request.remoteAddress().hostAddress(),
                  request.headers().getAll("X-Forwarded-For"));
      HttpConnection connection = request.connection();
      request
          .toWebSocket()
          .onSuccess(
              socket -> {
                idle.forget(connection);
                accept(socket, client, allowed, shared);
              });
    }
  }

  private void accept(
      ServerWebSocket socket, @Nullable String client, boolean allowed, PageSocket.Shared shared) {
    long link = shared.connector().newLink();
    AddressLimits.Address address = addresses.opened(client);
    PageSocket page =
        new PageSocket(socket, link, new Quota(address), shared, () -> forget(link, address));
    sockets.put(link, page);
    node.counters().sockets.increment();
    Refusal refusal = addresses.admit(address, PageSocket.now());
    if (refusal != null) {
      page.close(refusal.code(), refusal.reason());
    } else if (!allowed) {
      // Only a close reason can tell it why: a browser hides a refused handshake from its page.
      page.close(
          CloseCode.DENIED,
          "This hub does not take players from this site. Its operator can allow it with"
              + " --origins.");
    }
  }

  private void forget(long link, AddressLimits.Address address) {
    if (sockets.remove(link) != null) {
      addresses.closed(address);
      node.counters().sockets.decrement();
    }
  }

  /** Each message is framed once, and each socket flushed once. */
  private void deliver(ToPage.Delivery delivery) {
    for (ToPage item : delivery.items()) {
      if (item instanceof ToPage.Binary binary) {
        int readers = write(item.links(), Framing.binary(binary.message()));
        if (MessageType.isFrameOrCopy(binary.message())) {
          node.counters().framesOut.add(readers);
        }
      } else if (item instanceof ToPage.Text text) {
        write(item.links(), Framing.text(text.message()));
      } else {
        signal(item);
      }
    }
    long now = PageSocket.now();
    unflushed.forEach(socket -> socket.flush(now));
    unflushed.clear();
  }

  private int write(long[] links, ByteBuf frames) {
    int readers = 0;
    for (long link : links) {
      PageSocket socket = sockets.get(link);
      if (socket != null) {
        readers++;
        if (socket.fromRoom(frames)) {
          unflushed.add(socket);
        }
      }
    }
    frames.release();
    return readers;
  }

  private void signal(ToPage item) {
    for (long link : item.links()) {
      PageSocket socket = sockets.get(link);
      if (socket != null && item instanceof ToPage.Close close) {
        socket.closedByRoom(close.code(), close.reason());
      } else if (socket != null && item instanceof ToPage.Joined joined) {
        socket.reached(joined);
      }
    }
  }

  private void check(LoopBatching batching) {
    long now = PageSocket.now();
    batching.review(now - checkedAt);
    long stalledMs = Math.max(0, now - checkedAt - 2 * CHECK_MS);
    checkedAt = now;
    idle.check(now, stalledMs);
    for (PageSocket socket : all()) {
      socket.check(now, stalledMs);
    }
  }

  /** A copy, since a socket may be forgotten while it is written to. */
  private List<PageSocket> all() {
    return new ArrayList<>(sockets.values());
  }
}
