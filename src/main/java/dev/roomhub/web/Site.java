package dev.roomhub.web;

import dev.roomhub.referee.GameFolder;
import dev.roomhub.referee.GameFolder.Rank;
import dev.roomhub.web.files.Asset;
import dev.roomhub.web.files.FileSource;
import dev.roomhub.web.files.FolderSource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Which file belongs where: the hub's own, the built-in games and the operator's. Calls block. */
public final class Site implements GameFolder.Finder {
  static final Set<String> SCRIPTS =
      Set.of(
          "room.js",
          "room.js.map",
          "game.js",
          "game.js.map",
          "qr.js",
          "qr.js.map",
          "roomhub-extras.js",
          "roomhub-extras.js.map",
          "roomhub-es.js",
          "roomhub-pt.js",
          "roomhub-fr.js",
          "roomhub-de.js",
          "roomhub-nl.js",
          "roomhub-ru.js",
          "roomhub-ja.js",
          "roomhub-ko.js",
          "roomhub-zh.js");

  /** Lets an isolated page load the SDK, with or without {@code crossorigin} on its tag. */
  static final Map<String, String> FOR_ANY_SITE =
      Map.of("cross-origin-resource-policy", "cross-origin", "access-control-allow-origin", "*");

  /** The folder of the command {@code dev} is served at /games/dev/. */
  public static final String DEV_GAME = "dev";

  private static final String FIRST_GAME = "tag";

  record Found(Asset asset, Map<String, String> headers) {}

  private final RefereeFiles refereeFiles = new RefereeFiles();
  private final GameHeaders headers = new GameHeaders();
  private final FileSource webroot;
  private final @Nullable FileSource added;
  private final @Nullable FileSource inDevelopment;

  /** {@code games} is a folder of game folders to serve beside the built-in ones. */
  public Site(@Nullable Path games, @Nullable FileSource inDevelopment) {
    this.webroot = FileSource.packed("webroot", Gallery.TEMPLATE);
    this.inDevelopment = inDevelopment;
    this.added = games == null ? null : new FolderSource(games);
  }

  @Nullable Asset ownFile(String path) throws IOException {
    return webroot.file(path);
  }

  /** A game's own file comes first; the SDK's scripts appear beside it. */
  @Nullable Found gameFile(String name, String path) throws IOException {
    Game game = game(name);
    if (game == null) {
      return null;
    }
    if (ViteProjects.isOne(game.source(), game.folder())) {
      return path.equals("index.html") ? new Found(ViteProjects.notice(), Map.of()) : null;
    }
    for (String stored : Asset.namesOf(path)) {
      Asset file = game.file(stored);
      if (file != null) {
        return isPrivate(game, stored)
            ? null
            : new Found(Asset.named(stored, file), headers.of(game, path));
      }
    }
    Asset script = SCRIPTS.contains(path) ? webroot.file(path) : null;
    if (script == null) {
      return null;
    }
    Map<String, String> all = new HashMap<>(headers.of(game, path));
    all.putAll(FOR_ANY_SITE);
    return new Found(script, all);
  }

  private boolean isPrivate(Game game, String path) {
    return refereeFiles.include(game, path)
        || Objects.equals(game.identity(path), game.identity(HeaderRules.FILE));
  }

  boolean hasDevGame() {
    return inDevelopment != null;
  }

  /** Those of the game under {@code dev}: a frame is isolated only in a page that is. */
  public Map<String, String> devGameHeaders() throws IOException {
    Game game = game(DEV_GAME);
    return game == null ? Map.of() : headers.of(game, "index.html");
  }

  /** The operator's games, then the one to try first, then the other built-in ones, by name. */
  List<Game> games() throws IOException {
    List<Game> games = folders();
    games.sort(
        Comparator.comparing((Game game) -> game.source().equals(webroot))
            .thenComparing(game -> !game.name().equals(FIRST_GAME)));
    return games;
  }

  @Override
  public List<GameFolder> withReferees() throws IOException {
    Set<@Nullable Path> seen = new HashSet<>();
    return folders().stream()
        .filter(refereeFiles::lookAt)
        .sorted(Comparator.comparing(Game::rank).reversed())
        .filter(game -> seen.add(game.identity(GameFolder.ENTRY)))
        .map(GameFolder.class::cast)
        .toList();
  }

  private @Nullable Game game(String name) throws IOException {
    return game(name, added != null && added.hasFolder("", name), webroot.hasFolder("games", name));
  }

  /** An operator's folder hides a built-in game of the same name. */
  private @Nullable Game game(String name, boolean isAdded, boolean isBuiltIn) {
    if (name.startsWith(".")) {
      return null;
    }
    if (inDevelopment != null && name.equals(DEV_GAME)) {
      return new Game(name, Rank.IN_DEVELOPMENT, inDevelopment, "");
    }
    if (added != null && isAdded) {
      return new Game(name, Rank.ADDED, added, name + "/");
    }
    return isBuiltIn ? new Game(name, Rank.BUILT_IN, webroot, "games/" + name + "/") : null;
  }

  /** By name. */
  private List<Game> folders() throws IOException {
    List<String> builtIn = webroot.folders("games");
    Set<String> operators = Set.copyOf(added == null ? List.of() : added.folders(""));
    Set<String> names = new TreeSet<>(builtIn);
    names.addAll(operators);
    names.add(DEV_GAME);
    List<Game> games = new ArrayList<>();
    for (String name : names) {
      Game game = game(name, operators.contains(name), builtIn.contains(name));
      if (game != null) {
        games.add(game);
      }
    }
    return games;
  }
}
