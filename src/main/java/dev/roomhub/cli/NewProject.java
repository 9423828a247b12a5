package dev.roomhub.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.roomhub.protocol.codec.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The command {@code new} with {@code --template}: writes a Vite project into a folder. */
public final class NewProject {
  // What the templates call themselves.
  private static final String NAME = "my-game";
  private static final String TITLE = "My Game";

  /** With a hash after it, this is still short enough for a namespace. */
  private static final int MAX_SLUG = 50;

  private NewProject() {}

  /** Returns what to tell the author. Writes nothing if any of the files is already there. */
  public static String write(Path folder, Template template) {
    Path whole = folder.toAbsolutePath().normalize();
    if (whole.toString().matches("(?s).*[#?*].*")) {
      throw new UsageException("Vite cannot run in " + whole + ": choose a path without #, ? or *");
    }
    try {
      JsonNode files = Json.MAPPER.readTree(NewGame.text(template + ".json"));
      List<String> paths = new ArrayList<>(List.of(Vendor.PACKAGE, Vendor.JAR));
      files.fieldNames().forEachRemaining(paths::add);
      NewGame.requireFree(folder, paths);

      Files.createDirectories(folder);
      String name = nameFor(NewGame.folderName(folder));
      String title = NewGame.title(folder);
      for (Map.Entry<String, JsonNode> entry : files.properties()) {
        Path file = folder.resolve(entry.getKey());
        Files.createDirectories(file.getParent());
        String text = entry.getValue().asText().replace(NAME, name).replace(TITLE, title);
        Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
      }
      return """
          %sYour game is in %s. Play it, and see each change as you save it, with:
            cd %s
            npm install
            npm run dev\
          """
          .formatted(Vendor.copyInto(folder), folder, NewGame.quoted(folder.toString()));
    } catch (IOException e) {
      throw new UsageException("Cannot write a game into " + folder + ": " + e, e);
    }
  }

  /** One name for npm, the game's address and its namespace, so in ASCII. */
  static String nameFor(String folder) {
    String plain =
        Normalizer.normalize(folder, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT);
    String slug = plain.replaceAll("[^a-z0-9]+", " ").strip().replace(' ', '-');
    boolean isWhole =
        !slug.isEmpty()
            && slug.length() <= MAX_SLUG
            && plain.codePoints().noneMatch(c -> c > 'z' && Character.isLetterOrDigit(c));
    if (isWhole) {
      return slug;
    }
    // Two games whose names differ only in what was left out must not share a namespace.
    String start = slug.isEmpty() ? "game" : slug.substring(0, Math.min(slug.length(), MAX_SLUG));
    return start.replaceFirst("-$", "") + "-" + Integer.toUnsignedString(plain.hashCode(), 36);
  }
}
