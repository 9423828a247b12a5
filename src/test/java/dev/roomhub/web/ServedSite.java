package dev.roomhub.web;

import io.vertx.core.MultiMap;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpMethod;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The public port's routes on a socket, with a folder of games that has "maze" in it. */
@ExtendWith(VertxExtension.class)
@Timeout(60)
abstract class ServedSite {
  record Answer(int status, MultiMap headers, Buffer body) {
    String text() {
      return body.toString();
    }
  }

  @TempDir Path folder;
  final AtomicBoolean ready = new AtomicBoolean(true);
  private Vertx vertx;
  private HttpClient client;
  Path games;
  private int port;

  @BeforeEach
  void serve(Vertx vertx) throws IOException {
    this.vertx = vertx;
    games = folder.resolve("games");
    write("maze/index.html", "<title>Maze</title>");
    client = vertx.createHttpClient();
    port =
        vertx
            .createHttpServer()
            .requestHandler(WebRoutes.router(vertx, new Site(games, null), ready::get))
            .listen(0, "127.0.0.1")
            .await()
            .actualPort();
  }

  Path write(String path, String content) throws IOException {
    Path file = games.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, content);
  }

  Answer get(String uri, String... header) {
    return request(HttpMethod.GET, uri, header);
  }

  Answer request(HttpMethod method, String uri, String... header) {
    Promise<Answer> answer = Promise.promise();
    // On one context, so that the body cannot arrive before it is asked for.
    vertx.runOnContext(
        start ->
            client
                .request(method, port, "127.0.0.1", uri)
                .compose(r -> (header.length == 0 ? r : r.putHeader(header[0], header[1])).send())
                .compose(r -> r.body().map(body -> new Answer(r.statusCode(), r.headers(), body)))
                .onComplete(answer));
    return answer.future().await();
  }

  byte[] writeGzipped(String path, byte[] content) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(games.resolve(path)))) {
      out.write(content);
    }
    return Files.readAllBytes(games.resolve(path));
  }
}
