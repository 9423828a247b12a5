package dev.roomhub.web;

import dev.roomhub.referee.GameFolder;
import dev.roomhub.web.files.FolderSource;
import java.nio.file.Path;
import java.util.List;

/** The one game of a hub under {@code attach}. A dev server has its page, so none is served. */
public final class AttachedFolder implements GameFolder.Finder {
  private final Game game;

  public AttachedFolder(Path folder) {
    String name = String.valueOf(folder.toAbsolutePath().normalize().getFileName());
    game = new Game(name, GameFolder.Rank.ATTACHED, new FolderSource(folder), "");
  }

  @Override
  public List<GameFolder> withReferees() {
    return game.identity(GameFolder.ENTRY) == null ? List.of() : List.of(game);
  }
}
