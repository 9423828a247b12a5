package dev.roomhub.web.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** A folder inside a jar, read once into memory. A file is compressed when first asked for. */
final class JarSource implements FileSource {
  private static final class Packed {
    private final String name;
    private byte[] content;
    private Asset.@Nullable Loaded asset;

    Packed(String name, byte[] content) {
      this.name = name;
      this.content = content;
    }

    synchronized Asset.Loaded asset() throws IOException {
      if (asset == null) {
        asset = Asset.of(name, content);
        content = new byte[0];
      }
      return asset;
    }
  }

  private final Map<String, Packed> files = new HashMap<>();

  /** Each ends in a slash. */
  private final Set<String> folders = new HashSet<>();

  JarSource(JarURLConnection connection, String folder) throws IOException {
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith(folder) && !entry.isDirectory()) {
          try (InputStream in = jar.getInputStream(entry)) {
            files.put(name.substring(folder.length()), new Packed(name, in.readAllBytes()));
          }
        }
      }
    }
    for (String file : files.keySet()) {
      for (int end = file.indexOf('/'); end >= 0; end = file.indexOf('/', end + 1)) {
        folders.add(file.substring(0, end + 1));
      }
    }
  }

  @Override
  public Asset.@Nullable Loaded file(String path) throws IOException {
    Packed file = files.get(path);
    return file == null ? null : file.asset();
  }

  @Override
  public @Nullable Path identity(String path) {
    String folder = path.endsWith("/") ? path : path + "/";
    return files.containsKey(path) || folders.contains(folder) ? Path.of(path) : null;
  }

  /** A jar does not change. */
  @Override
  public String stamp(String path) {
    return files.containsKey(path) ? "packed" : "";
  }

  @Override
  public @Nullable String text(String path) throws IOException {
    Asset.Loaded file = file(path);
    return file == null ? null : file.body().toString(UTF_8);
  }

  @Override
  public List<String> folders(String path) {
    String prefix = path.isEmpty() ? "" : path + "/";
    return files.keySet().stream()
        .filter(file -> file.startsWith(prefix) && file.indexOf('/', prefix.length()) >= 0)
        .map(file -> file.substring(prefix.length(), file.indexOf('/', prefix.length())))
        .distinct()
        .toList();
  }

  @Override
  public boolean hasFolder(String path, String name) {
    return folders.contains((path.isEmpty() ? "" : path + "/") + name + "/");
  }
}
