import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;

/** Bare Vert.x: for each message in, one of a standard frame's size out. */
final class Floor {
  private static final byte[] FRAME = new byte[220];

  private Floor() {}

  public static void main(String[] args) {
    HttpServerOptions uncompressed =
        new HttpServerOptions()
            .setPerFrameWebSocketCompressionSupported(false)
            .setPerMessageWebSocketCompressionSupported(false);
    Vertx.vertx(new VertxOptions().setPreferNativeTransport(true))
        .createHttpServer(uncompressed)
        .webSocketHandler(
            socket ->
                socket
                    .exceptionHandler(reset -> {})
                    .frameHandler(frame -> socket.writeFinalBinaryFrame(Buffer.buffer(FRAME))))
        .listen(0, "127.0.0.1")
        .onSuccess(server -> System.out.println("port " + server.actualPort()));
  }
}
