package dev.roomhub.web.files;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A tree of files to serve. Paths are relative, with slashes. Calls may block. */
public interface FileSource {
  /** A folder of the class path, found by a file in it. */
  static FileSource packed(String folder, String file) {
    URL known = Objects.requireNonNull(FileSource.class.getResource("/" + folder + "/" + file));
    try {
      return known.openConnection() instanceof JarURLConnection jar
          ? new JarSource(jar, folder + "/")
          : new FolderSource(Path.of(known.toURI().resolve(".")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The file at a path, or null if there is none that may be served. */
  @Nullable Asset file(String path) throws IOException;

  /** The same for all paths that lead to one file or folder; null if there is none. */
  @Nullable Path identity(String path);

  /** Changes whenever the file does; empty if there is none. */
  String stamp(String path);

  /** A file's text, or null if there is none. */
  @Nullable String text(String path) throws IOException;

  /** The names of the folders in a folder; the top is the empty path. */
  List<String> folders(String path) throws IOException;

  /** Whether {@link #folders} would give that name, at a cost that does not grow with them. */
  boolean hasFolder(String path, String name) throws IOException;
}
