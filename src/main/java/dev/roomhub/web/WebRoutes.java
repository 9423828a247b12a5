package dev.roomhub.web;

import static dev.roomhub.web.http.Replies.answer;
import static dev.roomhub.web.http.Replies.file;
import static dev.roomhub.web.http.Replies.get;
import static dev.roomhub.web.http.Replies.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.net.URLDecoder;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Everything on the public port but the WebSocket. Links and redirects are relative, so that the
 * hub works under any path of a proxy.
 */
public final class WebRoutes {
  private static final Logger LOG = LoggerFactory.getLogger(WebRoutes.class);
  private static final String GAMES = "/games/";

  private final Site site;

  private WebRoutes(Site site) {
    this.site = site;
  }

  /**
   * Any number of servers may share the router.
   *
   * @param ready whether this node takes players
   */
  public static Router router(Vertx vertx, Site site, BooleanSupplier ready) {
    return new WebRoutes(site).router(vertx, ready);
  }

  private Router router(Vertx vertx, BooleanSupplier ready) {
    Router router = Router.router(vertx);
    router
        .route()
        .handler(
            context -> {
              context.response().putHeader("X-Content-Type-Options", "nosniff");
              context.next();
            });
    get(router.route("/healthz"), context -> text(context, 200, "ok"));
    get(router.route("/readyz"), context -> readiness(context, ready.getAsBoolean()));
    // The playground takes the gallery's place.
    if (!site.hasDevGame()) {
      get(router.route("/"), context -> answer(context, () -> file(Gallery.page(site))));
      get(router.route("/gallery.js"), ownFile("gallery.js"));
    }
    Site.SCRIPTS.forEach(script -> get(router.route("/" + script), ownFile(script)));
    get(router.route("/icon.svg"), ownFile("icon.svg"));
    get(router.route("/favicon.ico"), ownFile("icon.svg"));
    get(router.route(GAMES + "*"), this::game);

    router.errorHandler(400, context -> text(context, 400, "This address is not well formed."));
    router.errorHandler(404, context -> text(context, 404, "There is nothing at this address."));
    router.errorHandler(
        500,
        context -> {
          LOG.debug("A page could not be served", context.failure());
          text(context, 500, "The hub could not read this file.");
        });
    return router;
  }

  private Handler<RoutingContext> ownFile(String name) {
    Map<String, String> headers = Site.SCRIPTS.contains(name) ? Site.FOR_ANY_SITE : Map.of();
    return context -> answer(context, () -> file(site.ownFile(name), headers));
  }

  private void game(RoutingContext context) {
    String path = context.normalizedPath();
    if (path.length() <= GAMES.length()) {
      redirect(path.equals(GAMES) ? "../" : "./").handle(context);
      return;
    }
    String[] parts;
    try {
      parts =
          URLDecoder.decode(path.substring(GAMES.length()).replace("+", "%2B"), UTF_8)
              .split("/", 2);
    } catch (IllegalArgumentException e) {
      context.fail(400);
      return;
    }
    String name = parts[0];
    String inside = parts.length == 2 ? parts[1] : "";
    answer(
        context,
        () -> {
          if (path.endsWith("/")) {
            return found(site.gameFile(name, inside + "index.html"));
          }
          Site.Found file = site.gameFile(name, inside);
          String index = inside.isEmpty() ? "index.html" : inside + "/index.html";
          // Without the slash, a page's relative links would miss its folder.
          return file == null && site.gameFile(name, index) != null
              ? redirect("." + path.substring(path.lastIndexOf('/')) + "/")
              : found(file);
        });
  }

  private static Handler<RoutingContext> found(Site.@Nullable Found file) {
    return file == null ? file(null) : file(file.asset(), file.headers());
  }

  /** Keeps the query, which may be an invitation. */
  private static Handler<RoutingContext> redirect(String location) {
    return context -> {
      String query = context.request().query();
      context
          .response()
          .setStatusCode(302)
          .putHeader("Location", query == null ? location : location + "?" + query)
          .end();
    };
  }

  private static void readiness(RoutingContext context, boolean ready) {
    text(context, ready ? 200 : 503, ready ? "ready" : "not ready");
  }
}
