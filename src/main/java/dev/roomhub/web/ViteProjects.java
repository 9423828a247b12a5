package dev.roomhub.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.web.files.Asset;
import dev.roomhub.web.files.FileSource;
import dev.roomhub.web.files.FolderSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * Knows the sources of a project that uses roomhub/vite. No browser can run them, and they hold the
 * referee's secrets, so they are never served. Calls block.
 */
public final class ViteProjects {
  private static final List<String> CONFIG_TYPES = List.of("ts", "js", "mts", "mjs", "cts", "cjs");

  private static final String NOTICE =
      """
      <!doctype html>
      <html lang="en">
      <meta charset="utf-8">
      <meta name="viewport" content="width=device-width,initial-scale=1">
      <title>This game is not built</title>
      <body style="font:18px/1.5 system-ui;max-width:36em;margin:2em auto;padding:0 1em">
      <h1>This game is not built</h1>
      <p>Its folder holds the sources of a Vite project, which the hub does not serve.
      Run <code>npm run build</code> there, and give <code>--games</code> the project's <code>dist</code> folder.
      """;

  private ViteProjects() {}

  public static boolean isOne(Path folder) {
    return isOne(new FolderSource(folder), "");
  }

  /** {@code folder} is empty, or ends in a slash. One whose config cannot be read counts. */
  static boolean isOne(FileSource source, String folder) {
    for (String type : CONFIG_TYPES) {
      try {
        String config = source.text(folder + "vite.config." + type);
        if (config != null && config.contains("roomhub/vite")) {
          return true;
        }
      } catch (IOException unreadable) {
        return true;
      }
    }
    return false;
  }

  /** What stands in for its page. */
  static Asset notice() throws IOException {
    return Asset.of("index.html", NOTICE.getBytes(UTF_8));
  }
}
