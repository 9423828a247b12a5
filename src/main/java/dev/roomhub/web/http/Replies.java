package dev.roomhub.web.http;

import dev.roomhub.web.files.Asset;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The ways in which the routes of the public port answer. */
public final class Replies {
  /** Looks at files, off the event loop, and returns the answer to give on it. */
  public interface Lookup {
    Handler<RoutingContext> find() throws IOException;
  }

  private Replies() {}

  /** For GET and HEAD. */
  public static void get(Route route, Handler<RoutingContext> handler) {
    route.method(HttpMethod.GET).method(HttpMethod.HEAD).handler(handler);
  }

  public static void answer(RoutingContext context, Lookup lookup) {
    context
        .vertx()
        .executeBlocking(lookup::find, false)
        .onSuccess(reply -> reply.handle(context))
        .onFailure(context::fail);
  }

  public static Handler<RoutingContext> file(@Nullable Asset asset) {
    return file(asset, Map.of());
  }

  public static Handler<RoutingContext> file(@Nullable Asset asset, Map<String, String> headers) {
    return asset == null
        ? context -> context.fail(404)
        : context -> AssetSender.send(context, asset, headers);
  }

  public static void text(RoutingContext context, int status, String text) {
    context
        .response()
        .setStatusCode(status)
        .putHeader("Content-Type", "text/plain; charset=utf-8")
        .putHeader("Cache-Control", "no-store")
        .end(text + "\n");
  }
}
