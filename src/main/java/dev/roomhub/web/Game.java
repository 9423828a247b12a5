package dev.roomhub.web;

import dev.roomhub.referee.GameFolder;
import dev.roomhub.referee.GameFolder.Rank;
import dev.roomhub.web.files.Asset;
import dev.roomhub.web.files.FileSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One game's folder. Calls block. {@code folder} is empty, or ends in a slash. */
record Game(String name, Rank rank, FileSource source, String folder) implements GameFolder {
  private static final Pattern TITLE = Pattern.compile("(?is)<title\\b[^>]*>(.*?)</title");
  private static final Pattern ENTITY =
      Pattern.compile("&(?:#(\\d{1,6})|#[xX](\\p{XDigit}{1,5})|\\w+);");

  @Nullable Asset file(String path) throws IOException {
    return source.file(folder + path);
  }

  @Nullable Path identity(String path) {
    return source.identity(folder + path);
  }

  @Override
  public String stamp(String path) {
    return source.stamp(folder + path);
  }

  @Override
  public @Nullable String read(String path) throws IOException {
    return source.text(folder + path);
  }

  /** Only its letters and digits count, so a named entity is taken for a space. */
  @Override
  public String title() throws IOException {
    return ENTITY
        .matcher(titleIn(Objects.toString(read("index.html"), "")))
        .replaceAll(entity -> Matcher.quoteReplacement(Character.toString(codePoint(entity))));
  }

  /** As HTML. */
  static String titleIn(String html) {
    Matcher title = TITLE.matcher(html);
    return title.find() ? title.group(1).strip() : "";
  }

  private static int codePoint(MatchResult entity) {
    if (entity.group(1) != null) {
      return Integer.parseInt(entity.group(1));
    }
    return entity.group(2) != null ? Integer.parseInt(entity.group(2), 16) : ' ';
  }
}
