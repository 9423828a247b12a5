package dev.roomhub.web.playground;

import static dev.roomhub.web.http.Replies.answer;
import static dev.roomhub.web.http.Replies.file;
import static dev.roomhub.web.http.Replies.get;
import static dev.roomhub.web.http.Replies.text;

import dev.roomhub.web.Site;
import io.vertx.ext.web.Router;

/** The playground's page, its files, and what it asks about the folder and tells about its room. */
public record PlaygroundRoutes(Playground playground, Site site) {
  public void addTo(Router router) {
    get(
        router.route("/"),
        context ->
            answer(context, () -> file(playground.ownFile("index.html"), site.devGameHeaders())));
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
