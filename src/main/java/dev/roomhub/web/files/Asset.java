package dev.roomhub.web.files;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.MimeMapping;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/** A file that is ready to be sent. */
public sealed interface Asset {
  /** Types that games use and Vert.x's table lacks or has in an older spelling. */
  Map<String, String> TYPES =
      Map.of(
          "js", "text/javascript",
          "mjs", "text/javascript",
          "map", "application/json",
          "wasm", "application/wasm",
          "webmanifest", "application/manifest+json",
          "glb", "model/gltf-binary",
          "gltf", "model/gltf+json",
          "avif", "image/avif",
          "webp", "image/webp",
          "woff2", "font/woff2");

  String UNKNOWN_TYPE = "application/octet-stream";

  /**
   * What engines export compressed, for the browser to unpack. Any other such file is an archive,
   * or data that its game unpacks.
   */
  Pattern PRECOMPRESSED =
      Pattern.compile("(?is)(.*\\.(?:m?js|wasm|data|mem|pck|symbols\\.json))\\.(gz|br)");

  String type();

  /** Changes whenever the content does. */
  String tag();

  long size();

  record Loaded(String type, String tag, Buffer body, @Nullable Buffer gzipped) implements Asset {
    @Override
    public long size() {
      return body.length();
    }
  }

  record Streamed(String type, String tag, long size, Path file) implements Asset {}

  /** A file that lies compressed. {@code type} is that of what is inside. */
  record Precompressed(String type, String encoding, Streamed stored) implements Asset {
    @Override
    public String tag() {
      return encoding + "-" + stored.tag();
    }

    @Override
    public long size() {
      return stored.size();
    }
  }

  /**
   * Where to look for a file. Godot's loader asks for game.wasm though only game.wasm.gz is there.
   */
  static List<String> namesOf(String path) {
    return PRECOMPRESSED.matcher(path + ".gz").matches()
        ? List.of(path, path + ".gz", path + ".br")
        : List.of(path);
  }

  /** The file itself, unless its name says that it is {@link Precompressed}. */
  static Asset named(String name, Asset file) {
    Matcher packed = PRECOMPRESSED.matcher(name);
    if (!packed.matches() || !(file instanceof Streamed stored)) {
      return file;
    }
    String type = typeOf(packed.group(1));
    if (packed.group(2).equalsIgnoreCase("br")) {
      return new Precompressed(type, "br", stored);
    }
    // Safari does not unpack a .gz of no known type (WebKit bug 247421).
    return new Precompressed(type.equals(UNKNOWN_TYPE) ? "application/gzip" : type, "gzip", stored);
  }

  /** The tag comes from the content alone, so that all nodes of a cluster agree on it. */
  static Loaded of(String name, byte[] content) throws IOException {
    String type = typeOf(name);
    CRC32C checksum = new CRC32C();
    checksum.update(content);
    String tag = content.length + "-" + Long.toHexString(checksum.getValue());
    boolean compressible = type.matches("text/.*|.*(json|xml|wasm)");
    return new Loaded(type, tag, Buffer.buffer(content), compressible ? gzip(content) : null);
  }

  static String typeOf(String name) {
    String extension = name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String type = TYPES.getOrDefault(extension, MimeMapping.mimeTypeForExtension(extension));
    if (type == null) {
      return UNKNOWN_TYPE;
    }
    return type.startsWith("text/") ? type + "; charset=utf-8" : type;
  }

  private static Buffer gzip(byte[] content) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(content);
    }
    return Buffer.buffer(packed.toByteArray());
  }
}
