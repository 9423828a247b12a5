package dev.roomhub.web;

import dev.roomhub.web.files.FolderSource;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Tells whether the public port would give a file out. Every call blocks. */
public final class ServedFiles {
  private ServedFiles() {}

  /**
   * Whether the file is one of them.
   *
   * @param games whose folders are served, but not the files beside them
   * @param devGame which is served whole
   */
  public static boolean include(Path file, @Nullable Path games, @Nullable Path devGame) {
    return (games != null && new FolderSource(games).depthOf(file) > 1)
        || (devGame != null && new FolderSource(devGame).depthOf(file) > 0);
  }
}
