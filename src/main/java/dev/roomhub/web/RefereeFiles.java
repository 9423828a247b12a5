package dev.roomhub.web;

import dev.roomhub.referee.GameFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps referees' own files from being served, by whichever path they are asked for. Calls block.
 */
final class RefereeFiles {
  /** With its source map, and the copies that editors keep beside it. */
  private static final Pattern ENTRY = Pattern.compile("(?is)#?referee\\.js([.~#].*)?");

  /** Those of a game that has ever had a referee.js, which an upload may take away for a while. */
  private record Places(@Nullable Path folder, List<Path> hidden) {
    boolean include(Path file) {
      return hidden.stream().anyMatch(file::startsWith)
          || (Objects.equals(folder, file.getParent())
              && ENTRY.matcher(String.valueOf(file.getFileName())).matches());
    }
  }

  private final Map<String, Places> byGame = new ConcurrentHashMap<>();

  /** Returns whether the game has a referee.js now. */
  boolean lookAt(Game game) {
    Path entry = game.identity(GameFolder.ENTRY);
    if (entry != null || byGame.containsKey(game.name())) {
      List<Path> hidden =
          Stream.of(GameFolder.ENTRY, GameFolder.ENTRY + ".map", "referee")
              .map(game::identity)
              .filter(Objects::nonNull)
              .toList();
      Path folder = entry != null ? entry.getParent() : game.identity("");
      byGame.put(game.name(), new Places(folder, hidden));
    }
    return entry != null;
  }

  /** Whether the path leads to such a file: of that game, or through a link of any other. */
  boolean include(Game game, String path) {
    lookAt(game);
    Path file = game.identity(path);
    return file != null && byGame.values().stream().anyMatch(places -> places.include(file));
  }
}
