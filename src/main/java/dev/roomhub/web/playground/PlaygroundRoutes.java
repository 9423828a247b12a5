package dev.roomhub.web.playground;

import dev.roomhub.web.Site;

import static dev.roomhub.web.http.Replies.answer;
import static dev.roomhub.web.http.Replies.file;
import static dev.roomhub.web.http.Replies.get;
import static dev.roomhub.web.http.Replies.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.net.URLDecoder;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The playground's page, its files, and what it asks about the folder and tells about its room. */
public record PlaygroundRoutes(Playground playground, Site site) {
  public void addTo(Router router) {
    get(
        router.route("/"),
        context ->
            answer(
                context, () -> file(playground.ownFile("index.html"), site.devGameHeaders())));
    get(
        router.route("/playground/status"),
        context -> {
          int port = context.request().localAddress().port();
          answer(context, () -> file(playground.status(port, site.devGameHeaders())));
        });
    get(
        router.routeWithRegex("/playground/(\\w+\\.\\w+)"),
        context -> answer(context, () -> file(playground.ownFile(context.pathParam("param0")))));
    router
        .putWithRegex("/playground/room/([A-Z2-9]{4,8})")
        .handler(
            context -> {
              playground.moveTo(context.pathParam("param0"));
              text(context, 200, "ok");
            });
  }

}
