package dev.roomhub.web.http;

import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.RoutingContext;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.Callable;

/**
 * Sends a stream as an answer's body. It is read off the event loop, and no faster than it leaves.
 */
final class Download {
  static final long ALL = Long.MAX_VALUE;

  private static final int READ_BYTES = 64 * 1024;

  private final RoutingContext context;
  private final InputStream in;
  private final long length;
  private long read;

  private Download(RoutingContext context, InputStream in, long length) {
    this.context = context;
    this.in = in;
    this.length = length;
  }

  /** Sends {@code length} bytes after the first {@code start}, or {@link #ALL} of them. */
  static void send(RoutingContext context, Callable<InputStream> open, long start, long length) {
    context
        .vertx()
        .executeBlocking(open, false)
        .onSuccess(in -> new Download(context, in, length).sendPiece(start))
        .onFailure(cause -> context.request().connection().close());
  }

  private void sendPiece(long skipped) {
    blocking(() -> readPiece(skipped))
        .compose(this::write)
        .onComplete(
            more -> {
              if (more.succeeded() && more.result()) {
                sendPiece(0);
                return;
              }
              if (more.failed()) {
                context.request().connection().close();
              }
              var unused = blocking(this::close);
            });
  }

  private byte[] readPiece(long skipped) throws IOException {
    in.skipNBytes(skipped);
    byte[] piece = in.readNBytes((int) Math.min(READ_BYTES, length - read));
    read += piece.length;
    if (piece.length == 0 && length != ALL && read < length) {
      throw new EOFException("The file has shrunk");
    }
    return piece;
  }

  /** Gives whether more may follow. */
  private Future<Boolean> write(byte[] piece) {
    return piece.length == 0
        ? context.response().end().map(false)
        : context.response().write(Buffer.buffer(piece)).map(true);
  }

  private boolean close() throws IOException {
    in.close();
    return true;
  }

  private <T> Future<T> blocking(Callable<T> work) {
    return context.vertx().executeBlocking(work, false);
  }
}
