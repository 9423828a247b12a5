package dev.roomhub.saves.database;

import java.nio.file.Path;

/** How much more the hub may put on a disk. */
public final class DiskSpace {
  /** What new data leaves, so that what is stored already can still be changed. */
  private static final long SPARE_BYTES = 64L << 20;

  private DiskSpace() {}

  /** On that file's disk. Below 0 it is nearly full. */
  public static long freeBytesAt(Path file) {
    return file.toFile().getUsableSpace() - SPARE_BYTES;
  }
}
