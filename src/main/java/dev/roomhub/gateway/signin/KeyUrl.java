package dev.roomhub.gateway.signin;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Where a provider publishes its keys. One thread at a time may read it. */
public final class KeyUrl implements KeySource {
  private static final Duration PATIENCE = Duration.ofSeconds(4);
  private static final int MAX_BYTES = 512 * 1024;

  /** Literal names only: what another name stands for can change. */
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]", Pattern.CASE_INSENSITIVE);

  private final URI uri;
  private @Nullable HttpClient client;

  KeyUrl(String text) {
    try {
      uri = new URI(text);
    } catch (URISyntaxException e) {
      throw new IllegalArgumentException("it is not a valid URL", e);
    }
    if (uri.getHost() == null || uri.getUserInfo() != null || uri.getPort() > 65_535) {
      throw new IllegalArgumentException("the URL needs a valid host, and no user or password");
    }
    boolean isLocal = LOOPBACK.matcher(uri.getHost()).matches();
    if (!uri.getScheme().equalsIgnoreCase("https")
        && !(isLocal && uri.getScheme().equalsIgnoreCase("http"))) {
      throw new IllegalArgumentException("a URL must begin with https://, or http:// on loopback");
    }
  }

  /** With its query, which may be private. */
  public String whole() {
    return uri.toString();
  }

  @Override
  public byte[] read() throws IOException {
    if (client == null) {
      // It follows no redirect, so the keys come from the very place that was named.
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(PATIENCE)
              .build();
    }
    HttpRequest request = HttpRequest.newBuilder(uri).header("User-Agent", "Roomhub").build();
    Body body = new Body();
    var answer =
        client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArrayConsumer(body::add));
    try {
      // A request's own time-out would end with the headers.
      var unused =
          CompletableFuture.anyOf(answer, body.tooLarge)
              .get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
      if (body.tooLarge.isDone()) {
        throw new IOException("its answer is over " + MAX_BYTES / 1024 + " KB");
      }
      int status = answer.get().statusCode();
      if (status != 200) {
        String advice = status / 100 == 3 ? ": give the address that it leads to" : "";
        throw new IOException("it answers with status " + status + advice);
      }
      return body.bytes.toByteArray();
    } catch (TimeoutException e) {
      throw new IOException("it gives no whole answer in " + PATIENCE.toSeconds() + " s", e);
    } catch (ExecutionException e) {
      throw new IOException(reasonFor(e.getCause()), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException("the hub is stopping", e);
    } finally {
      answer.cancel(true);
    }
  }

  private static String reasonFor(@Nullable Throwable failure) {
    if (failure instanceof SSLException) {
      return "its TLS is not trusted or fails: " + failure.getMessage();
    }
    return failure instanceof ConnectException ? "it cannot be reached" : "its answer breaks off";
  }

  @Override
  public String toString() {
    return uri.getScheme() + "://" + uri.getRawAuthority() + uri.getRawPath();
  }

  private static final class Body {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final CompletableFuture<Boolean> tooLarge = new CompletableFuture<>();

    private void add(Optional<byte[]> part) {
      if (part.isPresent() && bytes.size() + part.get().length > MAX_BYTES) {
        tooLarge.complete(true);
      } else {
        part.ifPresent(bytes::writeBytes);
      }
    }
  }
}
