package dev.roomhub.web.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Objects;

/**
 * Files' names as text. Started without a locale, Java knows only ASCII names, but a file's URI
 * still has its name byte for byte. Those bytes are then taken for UTF-8.
 */
public final class FileNames {
  private static final boolean ONLY_ASCII = !isValid("\u00e9");

  private FileNames() {}

  /**
   * The place of a path with slashes in a folder.
   *
   * @throws IllegalArgumentException if no file can have that path
   */
  static Path resolve(Path folder, String path) {
    if (!ONLY_ASCII || isValid(path)) {
      return folder.resolve(path);
    }
    Path place = folder;
    for (String name : path.split("/", -1)) {
      place = isValid(name) ? place.resolve(name) : place.resolve(fromBytes(name));
    }
    return place;
  }

  /** Empty for the root of all folders. */
  public static String nameOf(Path file) {
    if (!ONLY_ASCII) {
      return Objects.toString(file.getFileName(), "");
    }
    String path = file.toUri().getPath().replaceFirst("/$", "");
    return path.substring(path.lastIndexOf('/') + 1);
  }

  private static Path fromBytes(String name) {
    String escaped = HexFormat.of().withPrefix("%").formatHex(name.getBytes(UTF_8));
    return Path.of(URI.create("file:///" + escaped)).getFileName();
  }

  private static boolean isValid(String path) {
    try {
      Path unused = Path.of(path);
      return true;
    } catch (InvalidPathException e) {
      return false;
    }
  }
}
