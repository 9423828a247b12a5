package dev.roomhub.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpMethod;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileDeliveryTest extends ServedSite {
  @Test
  void anEditShowsOnReloadAndAnUnchangedFileIsNotSentAgain() throws IOException {
    // File times advance in steps of some milliseconds, and both writes could fall into one.
    Files.setLastModifiedTime(write("maze/main.js", "one"), FileTime.fromMillis(0));
    Answer first = get("/games/maze/main.js");
    String tag = first.headers().get("ETag");
    assertThat(first.headers().get("Cache-Control")).isEqualTo("no-cache");
    assertThat(get("/games/maze/main.js", "If-None-Match", tag).status()).isEqualTo(304);

    write("maze/main.js", "two");

    assertThat(get("/games/maze/main.js", "If-None-Match", tag).text()).isEqualTo("two");
  }

  @Test
  void textIsCompressedForThoseWhoAsk() throws IOException {
    String script = "let é;".repeat(1000);
    write("maze/main.js", script);

    Answer packed = get("/games/maze/main.js", "Accept-Encoding", "br, gzip;q=0.5");

    assertThat(packed.headers().get("Content-Encoding")).isEqualTo("gzip");
    assertThat(
            new GZIPInputStream(new ByteArrayInputStream(packed.body().getBytes())).readAllBytes())
        .isEqualTo(Buffer.buffer(script).getBytes());
    assertThat(get("/games/maze/main.js", "Accept-Encoding", "gzip;q=0").text()).isEqualTo(script);
    Answer head = request(HttpMethod.HEAD, "/games/maze/main.js", "Accept-Encoding", "gzip");
    assertThat(head.status()).isEqualTo(200);
    assertThat(head.text()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 3_000_000})
  void smallAndLargeFilesArriveWholeOrByRange(int size) throws IOException {
    byte[] song = new byte[size];
    new Random(1).nextBytes(song);
    Files.write(games.resolve("maze/song.mp3"), song);

    assertThat(get("/games/maze/song.mp3").body().getBytes()).isEqualTo(song);
    Answer part = get("/games/maze/song.mp3", "Range", "bytes=10-19");
    assertThat(part.status()).isEqualTo(206);
    assertThat(part.headers().get("Content-Range")).isEqualTo("bytes 10-19/" + size);
    assertThat(part.body().getBytes()).isEqualTo(Arrays.copyOfRange(song, 10, 20));
    assertThat(get("/games/maze/song.mp3", "Range", "bytes=" + size + "-").status()).isEqualTo(416);
  }

  @ParameterizedTest
  @CsvSource({
    "a.framework.js.gz, text/javascript; charset=utf-8, gzip",
    "a.wasm.gz, application/wasm, gzip",
    "a.data.gz, application/gzip, gzip",
    "a.js.br, text/javascript; charset=utf-8, br",
    "a.wasm.br, application/wasm, br",
    "a.pck.br, application/octet-stream, br",
    "a.symbols.json.br, application/json, br",
    "a.tar.gz, application/octet-stream, ",
    "level.json.gz, application/octet-stream, "
  })
  void whatEnginesCompressIsSentForTheBrowserToUnpack(String name, String type, String encoding)
      throws IOException {
    write("maze/" + name, "as it lies");

    Answer answer = get("/games/maze/" + name, "Accept-Encoding", "gzip, deflate, br");

    assertThat(answer.headers().get("Content-Type")).isEqualTo(type);
    assertThat(answer.headers().get("Content-Encoding")).isEqualTo(encoding);
    assertThat(answer.text()).isEqualTo("as it lies");
  }

  @ParameterizedTest
  @ValueSource(ints = {1000, 3_000_000})
  void aCompressedFileIsUnpackedForThoseWhoCannotAndNeverCutIntoRanges(int size)
      throws IOException {
    byte[] program = new byte[size];
    new Random(1).nextBytes(program);
    byte[] stored = writeGzipped("maze/a.wasm.gz", program);

    for (String path : List.of("/games/maze/a.wasm.gz", "/games/maze/a.wasm")) {
      assertThat(get(path, "Accept-Encoding", "*").body().getBytes()).isEqualTo(stored);
      for (Answer plain :
          List.of(get(path, "Accept-Encoding", "*, gzip;q=0"), get(path, "Range", "bytes=1-2"))) {
        assertThat(plain.status()).isEqualTo(200);
        assertThat(plain.headers().get("Content-Encoding")).isNull();
        assertThat(plain.body().getBytes()).isEqualTo(program);
      }
      assertThat(request(HttpMethod.HEAD, path).status()).isEqualTo(200);
    }
  }

  @Test
  void brotliIsNotSentToThoseWhoCannotReadIt() throws IOException {
    write("maze/a.js.br", "x");

    Answer answer = get("/games/maze/a.js.br", "Accept-Encoding", "gzip, deflate");

    assertThat(answer.status()).isEqualTo(406);
    assertThat(answer.text()).contains("Brotli", "https");
  }

  @ParameterizedTest
  @CsvSource({
    "a.html, text/html; charset=utf-8",
    "a+b.mjs, text/javascript; charset=utf-8",
    "a.css, text/css; charset=utf-8",
    "a.json, application/json",
    "a.PNG, image/png",
    "a.svg, image/svg+xml",
    "a.wasm, application/wasm",
    "a.mp3, audio/mpeg",
    "level1, application/octet-stream"
  })
  void filesHaveTheirTypes(String name, String type) throws IOException {
    write("maze/" + name, "x");

    assertThat(get("/games/maze/" + name).headers().get("Content-Type")).isEqualTo(type);
  }
}
