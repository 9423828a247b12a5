package dev.roomhub.web;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.OpenOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Answers a request with an asset: not modified, compressed, a range of it, or all of it. */
final class AssetSender {
  private static final Pattern GZIP = Pattern.compile("\\bgzip\\b(?!\\s*;\\s*q=0(?!\\.0*[1-9]))");
  private static final Pattern RANGE = Pattern.compile("bytes=(\\d{1,18})-(\\d{0,18})");
  private static final int READ_BYTES = 64 * 1024;

  private AssetSender() {}

  static void send(RoutingContext context, Asset asset) {
    HttpServerRequest request = context.request();
    String tag = '"' + asset.tag() + '"';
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
    response.putHeader("Content-Type", asset.type()).putHeader("Accept-Ranges", "bytes");

    // Safari plays sound and video only from a server that answers ranges.
    Matcher range = RANGE.matcher(header(request, "Range"));
    if (range.matches() && header(request, "If-Range").isEmpty()) {
      sendRange(context, asset, range.group(1), range.group(2));
    } else if (asset instanceof Asset.Loaded loaded
        && loaded.gzipped() != null
        && GZIP.matcher(header(request, "Accept-Encoding")).find()) {
      Buffer gzipped = loaded.gzipped();
      response.putHeader("Content-Encoding", "gzip").end(gzipped);
    } else {
      sendBytes(context, asset, 0, asset.size());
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
      context
          .vertx()
          .fileSystem()
          .open(streamed.file().toString(), new OpenOptions().setWrite(false).setCreate(false))
          .compose(
              file ->
                  file.setReadBufferSize(READ_BYTES)
                      .setReadPos(start)
                      .setReadLength(end - start)
                      .pipeTo(response)
                      .eventually(file::close))
          .onFailure(cause -> context.request().connection().close());
    }
  }

  private static String header(HttpServerRequest request, String name) {
    return Objects.requireNonNullElse(request.getHeader(name), "");
  }
}
