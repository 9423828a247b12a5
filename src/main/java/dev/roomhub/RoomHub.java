package dev.roomhub;

import dev.roomhub.saves.Saves;
import dev.roomhub.saves.SavesException;
import dev.roomhub.web.WebRoutes;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.file.FileSystemOptions;
import java.util.concurrent.CompletionException;

/** A running hub. Starting and closing block, so call neither on an event loop. */
public final class RoomHub implements AutoCloseable {
  private final HubOptions options;
  private final Vertx vertx;
  private final Saves saves;
  private final int port;

  private RoomHub(HubOptions options, Vertx vertx, Saves saves, int port) {
    this.options = options;
    this.vertx = vertx;
    this.saves = saves;
    this.port = port;
  }

  /** Starts a hub with the command line's options. */
  public static RoomHub start(String... args) {
    return start(HubOptions.parse(args));
  }

  /**
   * Returns once the hub takes players.
   *
   * @throws StartupException if it cannot, leaving nothing running
   */
  public static RoomHub start(HubOptions options) {
    Saves saves = openSaves(options);
    Vertx vertx =
        Vertx.vertx(
            new VertxOptions()
                .setPreferNativeTransport(true)
                .setFileSystemOptions(
                    new FileSystemOptions()
                        .setClassPathResolvingEnabled(false)
                        .setFileCachingEnabled(false)));
    try {
      return new RoomHub(options, vertx, saves, listen(vertx, options));
    } catch (RuntimeException e) {
      vertx.close().await();
      saves.close();
      throw e;
    }
  }

  private static Saves openSaves(HubOptions options) {
    try {
      return Saves.open(options.databaseUrl());
    } catch (SavesException e) {
      throw new StartupException(e.getMessage() + " (see --db and --data)", e);
    }
  }

  private static int listen(Vertx vertx, HubOptions options) {
    try {
      return vertx
          .createHttpServer()
          .requestHandler(WebRoutes.router(vertx, options.games(), () -> true))
          .listen(options.port(), options.bind())
          .toCompletionStage()
          .toCompletableFuture()
          .join()
          .actualPort();
    } catch (CompletionException e) {
      throw StartupException.cannotListen("--port", options.bind(), options.port(), e);
    }
  }

  /** The public port; with {@code --port 0}, the one that was chosen. */
  public int port() {
    return port;
  }

  /** The gallery's address as seen from this machine, ending in a slash. */
  public String url() {
    return Greeting.localUrl(options.bind(), port);
  }

  @Override
  public void close() {
    vertx.close().await();
    saves.close();
  }
}
