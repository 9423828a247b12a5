package dev.roomhub.cluster.store;

import dev.roomhub.cluster.directory.RoomEntry;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A hub's files in its data folder. It takes over all that stopped hubs left there, and deletes
 * them once its own log has their rooms on the disk. One thread uses it, but for {@link #sync}.
 */
final class LogFolder {
  private static final Logger LOG = LoggerFactory.getLogger(LogFolder.class);

  private final Path folder;
  private final List<LogPair> spareLogs = new ArrayList<>();
  private final List<HeldFile> stoppedFiles = new ArrayList<>();
  private volatile @Nullable LogPair own;

  LogFolder(Path folder) {
    this.folder = folder;
  }

  /** Makes the folder if there is none. */
  boolean isWritable() {
    try {
      return Files.isWritable(Files.isDirectory(folder) ? folder : Files.createDirectories(folder));
    } catch (IOException e) {
      return false;
    }
  }

  /** What it cannot read stays as it is. */
  void takeOver(Consumer<Map<String, RoomEntry>> found) {
    for (Path path : list(LogPair.FIRST_FILES)) {
      LogPair log = null;
      try {
        log = LogPair.take(path);
        if (log != null) {
          found.accept(log.read());
          spareLogs.add(log);
        }
      } catch (IOException | RuntimeException e) {
        leave(path, log, e);
      }
    }
    for (Path path : list(StoppedFile.NAMES)) {
      HeldFile file = null;
      try {
        file = HeldFile.take(path);
        if (file != null) {
          found.accept(StoppedFile.read(file));
          stoppedFiles.add(file);
        }
      } catch (IOException | RuntimeException e) {
        leave(path, file, e);
      }
    }
    // It has its space already, which a full disk would not give again.
    own = spareLogs.isEmpty() ? null : spareLogs.remove(0);
  }

  private List<Path> list(String names) {
    List<Path> paths = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, names)) {
      files.forEach(paths::add);
    } catch (IOException e) {
      LOG.warn("Stored rooms cannot be looked for in {}: {}", folder, e.toString());
    }
    return paths;
  }

  private static void leave(Path path, @Nullable Closeable file, Exception cause) {
    LOG.warn("The rooms in {} cannot be brought back: {}", path, cause.toString());
    if (file != null) {
      letGo(file);
    }
  }

  private static void letGo(Closeable file) {
    try {
      file.close();
    } catch (IOException e) {
      LOG.warn("A file of rooms cannot be closed: {}", e.toString());
    }
  }

  /** Returns the log, which {@code all} is then in. */
  LogPair write(Map<String, LogRecord> changed, Supplier<Map<String, RoomEntry>> all)
      throws IOException {
    LogPair log = own;
    if (log == null) {
      log = LogPair.create(folder);
      own = log;
      syncNames();
    }
    log.write(changed, all);
    if (!spareLogs.isEmpty() || !stoppedFiles.isEmpty()) {
      log.sync();
      deleteSpares();
    }
    return log;
  }

  /** A power cut must not undo that a file was made or deleted. */
  private void syncNames() {
    try (FileChannel names = FileChannel.open(folder)) {
      names.force(true);
    } catch (IOException notOnThisSystem) {
      LOG.debug("{} cannot be synced", folder, notOnThisSystem);
    }
  }

  private void deleteSpares() throws IOException {
    for (LogPair log : spareLogs) {
      log.delete();
    }
    for (HeldFile file : stoppedFiles) {
      file.delete();
    }
    spareLogs.clear();
    stoppedFiles.clear();
    syncNames();
  }

  void sync() throws IOException {
    LogPair log = own;
    if (log != null) {
      log.sync();
    }
  }

  /** For a hub that stops with no rooms. */
  void deleteAll() throws IOException {
    LogPair log = own;
    if (log != null) {
      spareLogs.add(log);
      own = null;
    }
    if (!spareLogs.isEmpty() || !stoppedFiles.isEmpty()) {
      deleteSpares();
    }
  }

  void close() {
    spareLogs.forEach(LogFolder::letGo);
    stoppedFiles.forEach(LogFolder::letGo);
    Optional.ofNullable(own).ifPresent(LogFolder::letGo);
  }

  @Override
  public String toString() {
    return folder.toString();
  }
}
