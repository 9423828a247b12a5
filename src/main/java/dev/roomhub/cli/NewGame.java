package dev.roomhub.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Objects;

/** The command {@code new}: writes a small game into a folder. */
public final class NewGame {
  private static final List<String> FILES =
      List.of("index.html", "main.js", "jsconfig.json", "roomhub.d.ts");

  private NewGame() {}

  /** Returns what to tell the author. Writes nothing if any of the files is already there. */
  public static String write(Path folder) {
    requireFree(folder, FILES);
    try {
      Files.createDirectories(folder);
      String title = title(folder);
      for (String name : FILES) {
        String text = text(name).replace("<title></title>", "<title>" + title + "</title>");
        Files.writeString(folder.resolve(name), text, StandardOpenOption.CREATE_NEW);
      }
    } catch (IOException e) {
      throw new UsageException("Cannot write a game into " + folder + ": " + e, e);
    }
    return """
        Your game is in %s. Play it, and see each change as you save it, with:
          %s dev %s
        To have the hub run its rules (that takes Node.js), add a referee.js with the line: import "./main.js";\
        """
        .formatted(folder.resolve("main.js"), launcher(), quoted(folder.toString()));
  }

  static void requireFree(Path folder, List<String> names) {
    for (String name : names) {
      if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        throw new UsageException(
            folder.resolve(name) + " is already there, so nothing was written");
      }
    }
  }

  static InputStream resource(String name) {
    return Objects.requireNonNull(NewGame.class.getResourceAsStream("/new-game/" + name), name);
  }

  static String text(String name) throws IOException {
    try (InputStream in = resource(name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  static String folderName(Path folder) throws IOException {
    return Objects.toString(folder.toRealPath().getFileName(), "");
  }

  /** As HTML. */
  static String title(Path folder) throws IOException {
    return folderName(folder).replace("&", "&amp;").replace("<", "&lt;");
  }

  /** The words that started this program; bin/run passes its own. */
  private static String launcher() {
    String script = System.getProperty("roomhub.launcher");
    return script != null
        ? quoted(script)
        : "java -jar " + quoted(System.getProperty("java.class.path"));
  }

  static String quoted(String word) {
    return word.matches("[\\w./-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
