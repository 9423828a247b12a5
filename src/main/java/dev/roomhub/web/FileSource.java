package dev.roomhub.web;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A tree of files to serve. Paths are relative, with slashes. Calls may block. */
interface FileSource {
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
}
