package dev.roomhub.cluster.store;

import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.saves.database.DiskSpace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The two files of a room log. Entries go to the end of one, and when that is full the other begins
 * with every room. So whatever becomes of a write, one of them is whole. One thread writes.
 */
final class LogPair implements Closeable {
  static final String FIRST_FILES = "running-*.a.rooms";

  private static final long LEAST_BYTES = 2 << 20;

  /** A file has space for this many bases, which is also how far rooms can grow on a full disk. */
  private static final int BASES = 4;

  private record InUse(LogFile file, long generation) {}

  private final List<HeldFile> held;
  private final LogFile first;
  private final LogFile second;
  private final RandomGenerator salts = new SecureRandom();
  private volatile InUse inUse;
  private volatile long syncedGeneration = -1;
  private volatile boolean appendable;

  /** How many writes have ended, and how many of those are known to be on the disk. */
  private final AtomicLong writes = new AtomicLong();

  private volatile long syncedWrites = -1;

  private LogPair(HeldFile first, HeldFile second) throws IOException {
    held = List.of(second, first);
    this.first = new LogFile(first.channel());
    this.second = new LogFile(second.channel());
    inUse = new InUse(this.second, 0);
  }

  static LogPair create(Path folder) throws IOException {
    LogPair pair = null;
    while (pair == null) {
      // A hub that starts just now may take the new file for one that was left behind.
      pair = take(createPrivate(folder));
    }
    return pair;
  }

  /** Only its owner can read a temporary file, and rooms hold their players' tokens. */
  private static Path createPrivate(Path folder) throws IOException {
    return Files.createTempFile(folder, "running-", ".a.rooms");
  }

  /** Null if another hub has it. */
  static @Nullable LogPair take(Path firstFile) throws IOException {
    HeldFile first = HeldFile.take(firstFile);
    if (first == null) {
      return null;
    }
    try {
      Path secondFile = Path.of(firstFile.toString().replaceFirst("a\\.rooms$", "b.rooms"));
      if (!Files.exists(secondFile)) {
        createLike(firstFile, secondFile);
      }
      return new LogPair(first, Objects.requireNonNull(HeldFile.take(secondFile)));
    } catch (IOException | RuntimeException e) {
      first.close();
      throw e;
    }
  }

  private static void createLike(Path model, Path file) throws IOException {
    if (Files.getFileStore(model).supportsFileAttributeView("posix")) {
      Files.createFile(
          file, PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(model)));
    } else {
      Files.createFile(file);
    }
  }

  /** The rooms of the newest file that is whole. */
  Map<String, RoomEntry> read() throws IOException {
    LogFile.Contents ofFirst = first.read();
    LogFile.Contents ofSecond = second.read();
    boolean firstWins =
        ofFirst.whole() == ofSecond.whole()
            ? ofFirst.generation() > ofSecond.generation()
            : ofFirst.whole();
    inUse = new InUse(firstWins ? first : second, (firstWins ? ofFirst : ofSecond).generation());
    return (firstWins ? ofFirst : ofSecond).rooms();
  }

  /**
   * @param all every room, with the changed ones
   */
  void write(Map<String, LogRecord> changed, Supplier<Map<String, RoomEntry>> all)
      throws IOException {
    try {
      if (appendable && inUse.file().hasSpaceFor(changed)) {
        inUse.file().append(changed);
      } else {
        changeOver(all.get());
      }
      writes.incrementAndGet();
    } catch (IOException e) {
      appendable = false;
      throw e;
    }
  }

  private void changeOver(Map<String, RoomEntry> base) throws IOException {
    InUse last = inUse;
    if (syncedGeneration < last.generation()) {
      // Until then the file that is about to be written over is the only whole one on the disk.
      sync();
    }
    LogFile next = last.file() == first ? second : first;
    long wanted = sizeFor(base.values().stream().mapToLong(LogFile::bytesOf).sum());
    if (next.size() > BASES * wanted) {
      next.shrinkTo(2 * wanted);
    }
    next.begin(last.generation() + 1, salts.nextLong(), base);
    inUse = new InUse(next, last.generation() + 1);
    appendable = true;
  }

  private static long sizeFor(long baseBytes) {
    return Math.max(LEAST_BYTES, BASES * baseBytes);
  }

  /**
   * Claims space ahead of need, as far as the disk allows. Returns whether the rooms could double.
   */
  boolean reserveFor(long baseBytes) {
    long wanted = sizeFor(baseBytes);
    for (LogFile file : List.of(first, second)) {
      if (file.size() < wanted * 3 / 4) {
        long free = DiskSpace.freeBytesAt(held.get(0).path());
        try {
          file.growTo(Math.max(LEAST_BYTES, Math.min(wanted, file.size() + free)));
        } catch (IOException full) {
          break;
        }
      }
    }
    return 2 * baseBytes <= Math.min(first.size(), second.size());
  }

  /** What was written so far then outlasts a power cut. Any thread may call. */
  void sync() throws IOException {
    long written = writes.get();
    if (written == syncedWrites) {
      return;
    }
    InUse now = inUse;
    try {
      now.file().sync();
      syncedGeneration = now.generation();
      syncedWrites = written;
    } catch (IOException e) {
      // The system may have dropped what it could not write.
      appendable = false;
      throw e;
    }
  }

  void delete() throws IOException {
    for (HeldFile file : held) {
      file.delete();
    }
  }

  @Override
  public void close() throws IOException {
    for (HeldFile file : held) {
      file.close();
    }
  }
}
