package dev.roomhub.cluster.load;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What Linux tells about this process's CPU. On other systems it knows nothing. */
final class LinuxCpu {
  /** Of /proc/stat, on every processor that Java runs on. */
  private static final long TICK_NANOS = 10_000_000;

  private final Path root;

  LinuxCpu(Path root) {
    this.root = root;
  }

  /** Where the calling thread's figures are, for {@link #waitedNanos}. */
  @Nullable Path ownThread() {
    try {
      return root.resolve("proc/thread-self").toRealPath();
    } catch (IOException notLinux) {
      return null;
    }
  }

  /** For how long a thread has wanted a core and had none. */
  long waitedNanos(@Nullable Path thread) {
    String[] figures = thread == null ? new String[0] : words(thread.resolve("schedstat"));
    return figures.length > 1 ? Long.parseLong(figures[1]) : 0;
  }

  /** The cores that this process may run on. */
  BitSet allowedCores() {
    BitSet cores = new BitSet();
    for (String line : lines(root.resolve("proc/self/status"))) {
      if (line.startsWith("Cpus_allowed_list:")) {
        for (String range : line.substring(line.indexOf(':') + 1).trim().split(",", -1)) {
          String[] ends = range.split("-", -1);
          cores.set(Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1]) + 1);
        }
      }
    }
    return cores;
  }

  /** For how long those cores have had nothing to do, in all. */
  OptionalLong idleNanos(BitSet cores) {
    try (Stream<String> lines = Files.lines(root.resolve("proc/stat"))) {
      return lines
          .skip(1)
          .takeWhile(line -> line.startsWith("cpu"))
          .map(line -> line.split(" ", -1))
          .filter(row -> cores.get(Integer.parseInt(row[0].substring("cpu".length()))))
          .mapToLong(row -> (Long.parseLong(row[4]) + Long.parseLong(row[5])) * TICK_NANOS)
          .reduce(Long::sum);
    } catch (IOException notLinux) {
      return OptionalLong.empty();
    }
  }

  /**
   * The cores that its control groups allow it; infinite without a quota. Java rounds that up, and
   * a quota gives no warning: nothing waits until it is used up.
   */
  double quota() {
    double least = Double.POSITIVE_INFINITY;
    for (String line : lines(root.resolve("proc/self/cgroup"))) {
      String[] parts = line.split(":", 3);
      boolean isUnified = parts[1].isEmpty();
      if (isUnified || List.of(parts[1].split(",", -1)).contains("cpu")) {
        Path top = root.resolve(isUnified ? "sys/fs/cgroup" : "sys/fs/cgroup/cpu");
        Path group = top.resolve(parts[2].substring(1));
        for (; group != null && group.startsWith(top); group = group.getParent()) {
          least = Math.min(least, quotaOf(group));
        }
      }
    }
    return least;
  }

  private static double quotaOf(Path group) {
    String[] quota =
        Stream.of("cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us")
            .flatMap(file -> Stream.of(words(group.resolve(file))))
            .toArray(String[]::new);
    return quota.length == 2 && quota[0].matches("\\d+")
        ? Double.parseDouble(quota[0]) / Double.parseDouble(quota[1])
        : Double.POSITIVE_INFINITY;
  }

  private static String[] words(Path file) {
    List<String> lines = lines(file);
    return lines.isEmpty() ? new String[0] : lines.get(0).split(" ", -1);
  }

  private static List<String> lines(Path file) {
    try {
      return Files.readAllLines(file);
    } catch (IOException absent) {
      return List.of();
    }
  }
}
