package dev.roomhub.web;

import dev.roomhub.referee.GameFolder;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps a referee's own files from being served, by whichever path they are asked for. */
final class RefereeFiles {
  private static final String FOLDER = "referee";

  /** With its source map, and the copies that editors keep beside it. */
  private static final Pattern ENTRY = Pattern.compile("(?is)#?referee\\.js([.~#].*)?");

  /** Their folder stays hidden while an upload has taken referee.js away. */
  private final Set<String> everRefereed = ConcurrentHashMap.newKeySet();

  boolean hasReferee(Game game) {
    boolean has = game.identity(GameFolder.ENTRY) != null;
    if (has) {
      everRefereed.add(game.name());
    }
    return has;
  }

  /**
   * Whether the path leads to such a file: of that game, or through a link of any other. Blocks.
   */
  boolean include(Game game, String path, Collection<Game> all) {
    Path file = game.identity(path);
    return file != null
        && all.stream()
            .filter(each -> hasReferee(each) || everRefereed.contains(each.name()))
            .anyMatch(each -> owns(each, file));
  }

  private static boolean owns(Game game, Path file) {
    Path entry = game.identity(GameFolder.ENTRY);
    boolean besideEntry = entry != null && Objects.equals(entry.getParent(), file.getParent());
    return (besideEntry && ENTRY.matcher(String.valueOf(file.getFileName())).matches())
        || Stream.of(GameFolder.ENTRY, GameFolder.ENTRY + ".map", FOLDER)
            .map(game::identity)
            .anyMatch(own -> own != null && file.startsWith(own));
  }
}
