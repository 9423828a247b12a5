package dev.roomhub.web;

import dev.roomhub.referee.GameFolder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps referees' own files from being served, by whichever path they are asked for. Calls block.
 */
final class RefereeFiles {
  /** With its source map, and the copies that editors keep beside it. */
  private static final Pattern ENTRY = Pattern.compile("(?is)#?referee\\.js([.~#].*)?");

  private static final String FOLDER = "referee";

  /** By name, so that a file is hidden from the moment that it appears, and where links lead. */
  private record Places(Path root, List<Path> linked) {
    boolean include(Path file) {
      return linked.stream().anyMatch(file::startsWith)
          || isEntry(root, file)
          || FOLDER.equalsIgnoreCase(topName(root, file));
    }
  }

  /** Of each game that has ever had a referee.js, which an upload may take away for a while. */
  private final Map<String, Places> byGame = new ConcurrentHashMap<>();

  /** Returns whether the game has a referee.js now. */
  boolean lookAt(Game game) {
    boolean has = game.identity(GameFolder.ENTRY) != null;
    Path root = has || byGame.containsKey(game.name()) ? game.identity("") : null;
    if (root != null) {
      List<Path> linked =
          Stream.of(GameFolder.ENTRY, GameFolder.ENTRY + ".map", FOLDER)
              .map(game::identity)
              .filter(Objects::nonNull)
              .toList();
      byGame.put(game.name(), new Places(root, linked));
    }
    return has;
  }

  /**
   * Whether a path that has just been read leads to such a file: of that game, or through a link of
   * any other. One that has gone meanwhile may have.
   */
  boolean include(Game game, String path) {
    Path file = game.identity(path);
    Path root = game.identity("");
    lookAt(game);
    return file == null
        || root == null
        || isEntry(root, file)
        || byGame.values().stream().anyMatch(places -> places.include(file));
  }

  private static boolean isEntry(Path root, Path file) {
    return ENTRY.matcher(topName(root, file)).matches();
  }

  private static String topName(Path root, Path file) {
    return file.startsWith(root) ? root.relativize(file).getName(0).toString() : "";
  }
}
