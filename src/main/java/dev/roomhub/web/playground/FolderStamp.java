package dev.roomhub.web.playground;

import dev.roomhub.web.files.FolderSource;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * A text that changes whenever a file in a folder does. Looking, unlike a watch service, also works
 * promptly on macOS and in a folder that is mounted into a container.
 */
final class FolderStamp {
  /** Files past this many are not looked at. */
  private static final int MAX_FILES = 20_000;

  /** Libraries, and what editors keep beside a file while it is open. */
  private static final Pattern IGNORED = Pattern.compile("#.*|.*~|node_modules");

  private final Path folder;

  FolderStamp(Path folder) {
    this.folder = folder;
  }

  String read() throws IOException {
    if (!Files.isDirectory(folder)) {
      return "";
    }
    Walk walk = new Walk(folder.toRealPath());
    Files.walkFileTree(walk.root, walk);
    return walk.files + "-" + walk.sum;
  }

  private static final class Walk extends SimpleFileVisitor<Path> {
    final Path root;
    int files;
    long sum;

    Walk(Path root) {
      this.root = root;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path path, BasicFileAttributes attributes) {
      return ignored(path) && !path.equals(root)
          ? FileVisitResult.SKIP_SUBTREE
          : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path path, BasicFileAttributes attributes) {
      if (!ignored(path)) {
        files++;
        sum +=
            Objects.hash(
                path, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
      }
      return files < MAX_FILES ? FileVisitResult.CONTINUE : FileVisitResult.TERMINATE;
    }

    /** An editor has just renamed it. */
    @Override
    public FileVisitResult visitFileFailed(Path path, IOException failure) {
      return FileVisitResult.CONTINUE;
    }

    private static boolean ignored(Path path) {
      String name = Objects.toString(path.getFileName(), "");
      return FolderSource.isHidden(name) || IGNORED.matcher(name).matches();
    }
  }
}
