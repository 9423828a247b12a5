package dev.roomhub.web.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.jspecify.annotations.Nullable;

/** A folder inside a jar, read once into memory. */
final class JarSource implements FileSource {
  private final Map<String, Asset> files = new HashMap<>();

  JarSource(JarURLConnection connection, String folder) throws IOException {
    connection.setUseCaches(false);
    try (JarFile jar = connection.getJarFile()) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        String name = entry.getName();
        if (name.startsWith(folder) && !entry.isDirectory()) {
          try (InputStream in = jar.getInputStream(entry)) {
            files.put(name.substring(folder.length()), Asset.of(name, in.readAllBytes()));
          }
        }
      }
    }
  }

  @Override
  public @Nullable Asset file(String path) {
    return files.get(path);
  }

  @Override
  public @Nullable Path identity(String path) {
    String folder = path.endsWith("/") ? path : path + "/";
    boolean exists =
        files.containsKey(path)
            || files.keySet().stream().anyMatch(file -> file.startsWith(folder));
    return exists ? Path.of(path) : null;
  }

  @Override
  public String stamp(String path) {
    Asset file = files.get(path);
    return file == null ? "" : file.tag();
  }

  @Override
  public @Nullable String text(String path) {
    return files.get(path) instanceof Asset.Loaded file ? file.body().toString(UTF_8) : null;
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
}
