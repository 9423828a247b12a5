package dev.roomhub.web.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A folder on disk, as it is at each request. Nothing hidden or outside it is ever given out. */
public class FolderSource implements FileSource {
  private static final Logger LOG = LoggerFactory.getLogger(FolderSource.class);

  /** Larger files are streamed as they are, and so are precompressed ones. */
  private static final long MAX_LOADED_BYTES = 2 << 20;

  /** Dotfiles, and what a hub keeps in its data folder, which {@code --games .} would expose. */
  private static final Pattern HIDDEN =
      Pattern.compile("(?is)\\..*|roomhub\\.db.*|(stopped|running)-.*\\.(rooms|draft)");

  /** Kubernetes keeps a ConfigMap's files in such a folder, and links to them from beside it. */
  private static final Pattern MOUNTED = Pattern.compile("\\.\\.\\d{4}(_\\d\\d){5}\\.\\d+");

  private final Path folder;
  private final AssetCache cache = new AssetCache(AssetCache.shareOfTheHeap());
  private final Set<Path> reported = ConcurrentHashMap.newKeySet();

  /** What the last look at each folder found. */
  private final Map<Path, Set<String>> listed = new ConcurrentHashMap<>();

  public FolderSource(Path folder) {
    this.folder = folder.toAbsolutePath();
  }

  @Override
  public @Nullable Asset file(String path) throws IOException {
    Path file = resolve(path);
    if (file == null || !Files.isRegularFile(file) || !Files.isReadable(file)) {
      return null;
    }
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    long size = attributes.size();
    String stamp = size + "-" + attributes.lastModifiedTime();
    return size > MAX_LOADED_BYTES || Asset.PRECOMPRESSED.matcher(path).matches()
        ? new Asset.Streamed(Asset.typeOf(path), stamp, size, file)
        : cache.load(file, stampOf(attributes));
  }

  private static String stampOf(BasicFileAttributes file) {
    return file.size() + "-" + file.lastModifiedTime() + "-" + file.fileKey();
  }

  @Override
  public @Nullable Path identity(String path) {
    return resolve(path);
  }

  @Override
  public String stamp(String path) {
    Path file = resolve(path);
    try {
      return file == null ? "" : stampOf(Files.readAttributes(file, BasicFileAttributes.class));
    } catch (IOException gone) {
      return "";
    }
  }

  @Override
  public @Nullable String text(String path) throws IOException {
    Path file = resolve(path);
    return file != null && Files.isRegularFile(file)
        ? new String(Files.readAllBytes(file), UTF_8)
        : null;
  }

  @Override
  public List<String> folders(String path) throws IOException {
    Path parent = resolve(path);
    if (parent == null || !Files.isDirectory(parent)) {
      return List.of();
    }
    try (Stream<Path> children = Files.list(parent)) {
      List<String> names = children.filter(this::isServedFolder).map(FileNames::nameOf).toList();
      listed.put(parent, Set.copyOf(names));
      return names;
    }
  }

  /** Only a listing gives a name as it is spelled: a file system may take others for it. */
  @Override
  public boolean hasFolder(String path, String name) throws IOException {
    Path parent = resolve(path);
    Path child;
    try {
      child = parent == null ? null : FileNames.resolve(parent, name);
    } catch (IllegalArgumentException noSuchName) {
      return false;
    }
    if (child == null || isHidden(name) || !Files.isDirectory(child)) {
      return false;
    }
    return listed.getOrDefault(parent, Set.of()).contains(name)
        ? isServedFolder(child)
        : folders(path).contains(name);
  }

  private boolean isServedFolder(Path child) {
    if (!Files.isDirectory(child) || isHidden(child.getFileName().toString())) {
      return false;
    }
    boolean served = !Files.isSymbolicLink(child) || depthOf(child) > 0;
    if (!served && reported.add(child)) {
      LOG.warn(
          "{} is not served: it is a link that leads to nothing visible inside {}. Copy or mount the folder there.",
          child,
          folder);
    }
    return served;
  }

  public static boolean isHidden(String name) {
    return HIDDEN.matcher(name).matches();
  }

  /** How many names lead to a file that is given out; 0 for any other. */
  public int depthOf(Path file) {
    try {
      Path root = folder.toRealPath();
      Path real = asShown(root, file.toRealPath());
      return isVisibleIn(root, real) ? real.getNameCount() - root.getNameCount() : 0;
    } catch (IOException missing) {
      return 0;
    }
  }

  /** Both the path as asked and the place that its links lead to must be in plain view. */
  private @Nullable Path resolve(String path) {
    try {
      Path root = folder.toRealPath();
      Path asked = FileNames.resolve(root, path);
      if (!isVisibleIn(root, asked)) {
        return null;
      }
      Path real = asked.toRealPath();
      return isVisibleIn(root, asShown(root, real)) ? real : null;
    } catch (IOException | IllegalArgumentException e) {
      return null;
    }
  }

  /** A real path, without the folders below the root that only a mount's links lead through. */
  private static Path asShown(Path root, Path real) {
    Path shown = root;
    for (int i = root.getNameCount(); i < real.getNameCount(); i++) {
      Path name = real.getName(i);
      shown = MOUNTED.matcher(name.toString()).matches() ? shown : shown.resolve(name);
    }
    return real.startsWith(root) ? shown : real;
  }

  private static boolean isVisibleIn(Path root, Path path) {
    for (int i = root.getNameCount(); i < path.getNameCount(); i++) {
      if (isHidden(path.getName(i).toString())) {
        return false;
      }
    }
    return path.startsWith(root);
  }
}
