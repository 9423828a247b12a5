package dev.roomhub.web.http;

import dev.roomhub.web.files.Asset;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;

/** Answers a request with an asset: not modified, compressed, a range of it, or all of it. */
final class AssetSender {
  private static final Pattern REFUSED = Pattern.compile("q=0(\\.0*)?");
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d{1,18})-(\\d{0,18})");
  private static final int UNPACK_BYTES = 16 * 1024;

  private AssetSender() {}

  static void send(RoutingContext context, Asset asset, Map<String, String> headers) {
    HttpServerRequest request = context.request();
    // After a 304 a browser would keep a header that the file no longer has.
    String ofHeaders = headers.isEmpty() ? "" : "-" + Integer.toHexString(headers.hashCode());
    String tag = '"' + asset.tag() + ofHeaders + '"';
    context.response().headers().addAll(headers);
    HttpServerResponse response =
        context
            .response()
            // Weak, because the plain and the compressed answer share it.
            .putHeader("ETag", "W/" + tag)
            .putHeader("Cache-Control", "no-cache")
            .putHeader("Vary", "Accept-Encoding");
    if (header(request, "If-None-Match").contains(tag)) {
      response.setStatusCode(304).end();
      return;
    }
    if (asset instanceof Asset.Precompressed packed) {
      sendPrecompressed(context, packed);
      return;
    }
    response.putHeader("Content-Type", asset.type()).putHeader("Accept-Ranges", "bytes");

    // Safari plays sound and video only from a server that answers ranges.
    Matcher range = RANGE.matcher(header(request, "Range"));
    if (range.matches() && header(request, "If-Range").isEmpty()) {
      sendRange(context, asset, range.group(1), range.group(2));
    } else if (asset instanceof Asset.Loaded loaded
        && loaded.gzipped() != null
        && accepts(request, "gzip")) {
      Buffer gzipped = loaded.gzipped();
      response.putHeader("Content-Encoding", "gzip").end(gzipped);
    } else {
      sendBytes(context, asset, 0, asset.size());
    }
  }

  /** Always whole, since nobody can unpack a range. */
  private static void sendPrecompressed(RoutingContext context, Asset.Precompressed asset) {
    HttpServerRequest request = context.request();
    HttpServerResponse response =
        context
            .response()
            .putHeader("Content-Type", asset.type())
            .putHeader("Accept-Ranges", "none");
    if (accepts(request, asset.encoding())) {
      response.putHeader("Content-Encoding", asset.encoding());
      sendBytes(context, asset.stored(), 0, asset.size());
    } else if (asset.encoding().equals("br")) {
      response.headers().remove("ETag");
      Replies.text(
          context,
          406,
          "This file is compressed with Brotli, which browsers take only over https or from"
              + " localhost. Export the game with gzip to play it elsewhere.");
    } else if (HttpMethod.HEAD.equals(request.method())) {
      response.end();
    } else {
      response.setChunked(true);
      Download.send(context, () -> unpack(asset.stored()), 0, Download.ALL);
    }
  }

  private static InputStream unpack(Asset.Streamed gzipped) throws IOException {
    InputStream stored = Files.newInputStream(gzipped.file());
    try {
      return new GZIPInputStream(stored, UNPACK_BYTES);
    } catch (IOException notGzip) {
      stored.close();
      throw notGzip;
    }
  }

  private static void sendRange(RoutingContext context, Asset asset, String first, String last) {
    long size = asset.size();
    long start = Long.parseLong(first);
    long end = last.isEmpty() ? size : Math.min(size, Long.parseLong(last) + 1);
    if (start >= end) {
      context.response().setStatusCode(416).putHeader("Content-Range", "bytes */" + size).end();
      return;
    }
    context
        .response()
        .setStatusCode(206)
        .putHeader("Content-Range", "bytes " + start + "-" + (end - 1) + "/" + size);
    sendBytes(context, asset, start, end);
  }

  private static void sendBytes(RoutingContext context, Asset asset, long start, long end) {
    HttpServerResponse response = context.response();
    response.putHeader("Content-Length", Long.toString(end - start));
    if (HttpMethod.HEAD.equals(context.request().method())) {
      response.end();
    } else if (asset instanceof Asset.Loaded loaded) {
      response.end(loaded.body().slice((int) start, (int) end));
    } else if (asset instanceof Asset.Streamed streamed) {
      // Not sendFile, which would read the disk on the event loop.
      Download.send(context, () -> Files.newInputStream(streamed.file()), start, end - start);
    }
  }

  private static boolean accepts(HttpServerRequest request, String encoding) {
    boolean any = false;
    String list = header(request, "Accept-Encoding").toLowerCase(Locale.ROOT);
    for (String item : list.split(",", -1)) {
      String[] parts = item.split(";", 2);
      boolean wanted = parts.length == 1 || !REFUSED.matcher(parts[1].strip()).matches();
      if (parts[0].strip().equals(encoding)) {
        return wanted;
      }
      any |= wanted && parts[0].strip().equals("*");
    }
    return any;
  }

  private static String header(HttpServerRequest request, String name) {
    return Objects.requireNonNullElse(request.getHeader(name), "");
  }
}
