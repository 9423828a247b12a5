package dev.roomhub.web.playground;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.web.Site;
import dev.roomhub.web.files.Asset;
import dev.roomhub.web.files.FileNames;
import dev.roomhub.web.files.FileSource;
import dev.roomhub.web.files.FolderSource;
import io.vertx.core.json.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the command {@code dev} adds to the public port. Calls block. */
public final class Playground {
  /** A byte order mark, comments and the doctype: a script before them would mean quirks mode. */
  private static final Pattern PROLOGUE =
      Pattern.compile("(?is)(?:\u00ef\u00bb\u00bf)?(?:(?:\\s++|<!--.*?-->)*+<!doctype[^>]*>)?");

  private final FileSource own = FileSource.packed("playground", "index.html");
  private final Path folder;
  private final FolderStamp stamp;
  private final IntFunction<List<String>> phoneUrls;

  /** The room that the screens are in, which a phone follows. */
  private volatile String room = "";

  /**
   * @param phoneUrls where other devices reach a port of this hub
   */
  public Playground(Path folder, IntFunction<List<String>> phoneUrls) {
    this.folder = folder.toAbsolutePath().normalize();
    this.stamp = new FolderStamp(folder);
    this.phoneUrls = phoneUrls;
  }

  @Nullable Asset ownFile(String name) throws IOException {
    return own.file(name);
  }

  void moveTo(String code) {
    room = code;
  }

  Asset status(int port, Map<String, String> headers) throws IOException {
    JsonObject status =
        new JsonObject()
            .put("name", folder.getFileName() == null ? Site.DEV_GAME : FileNames.nameOf(folder))
            .put("stamp", stamp.read())
            .put("headers", new TreeMap<>(headers).toString())
            .put("room", room)
            .put("phoneUrls", phoneUrls.apply(port));
    return Asset.of("status.json", status.encode().getBytes(UTF_8));
  }

  /** The author's folder, with the probe in every page. */
  public FileSource game() {
    return new FolderSource(folder) {
      @Override
      public @Nullable Asset file(String path) throws IOException {
        Asset asset = super.file(path);
        return asset instanceof Asset.Loaded page && page.type().startsWith("text/html")
            ? withProbe(path, page)
            : asset;
      }
    };
  }

  /** Adds no line, so that errors keep their line numbers. Latin-1 keeps every byte as it is. */
  private static Asset withProbe(String path, Asset.Loaded page) throws IOException {
    String up = "../".repeat(path.split("/", -1).length + 1);
    Matcher prologue = PROLOGUE.matcher(page.body().toString(ISO_8859_1));
    String html =
        prologue.replaceFirst("$0<script src=\"" + up + "playground/probe.js\"></script>");
    return Asset.of(path, html.getBytes(ISO_8859_1));
  }
}
