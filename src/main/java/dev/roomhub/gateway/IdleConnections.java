package dev.roomhub.gateway;

import io.vertx.core.http.HttpConnection;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Closes one event loop's HTTP connections that ask for nothing. The server's own idle time-out
 * would run for every WebSocket frame too, and a byte now and then would defeat it.
 */
final class IdleConnections {
  private static final long FIRST_REQUEST_MS = 10_000;

  /** Longer than proxies keep a connection, so that they never use one as it closes. */
  private static final long NEXT_REQUEST_MS = 120_000;

  private static final class Wait {
    long until;
    @Nullable HttpServerResponse answering;
  }

  private final Map<HttpConnection, Wait> waits = new HashMap<>();

  void opened(HttpConnection connection) {
    Wait wait = new Wait();
    wait.until = PageSocket.now() + FIRST_REQUEST_MS;
    waits.put(connection, wait);
    connection.closeHandler(v -> forget(connection));
  }

  void asked(HttpServerRequest request) {
    Wait wait = waits.get(request.connection());
    if (wait != null) {
      wait.answering = request.response();
    }
  }

  void forget(HttpConnection connection) {
    waits.remove(connection);
  }

  /** {@code stalledMs} is time in which the hub itself was not listening. */
  void check(long now, long stalledMs) {
    for (Map.Entry<HttpConnection, Wait> entry : List.copyOf(waits.entrySet())) {
      Wait wait = entry.getValue();
      wait.until += stalledMs;
      if (wait.answering != null) {
        wait.until = now + NEXT_REQUEST_MS;
        wait.answering = wait.answering.ended() ? null : wait.answering;
      } else if (now > wait.until) {
        forget(entry.getKey());
        entry.getKey().close();
      }
    }
  }
}
