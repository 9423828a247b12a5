package dev.roomhub.web.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Files that have been read and compressed. The least recently used make way. Calls block. */
final class AssetCache {
  private static final long LEAST_BYTES = 16 << 20;
  private static final int HEAP_SHARE = 32;

  /** What a file counts for besides its content, so that empty ones are bounded too. */
  private static final int ENTRY_BYTES = 1024;

  private record Cached(String stamp, Asset asset) {
    long bytes() {
      return ENTRY_BYTES + asset.size();
    }
  }

  private final long maxBytes;
  private final Map<Path, Cached> files = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  /** One file is compressed at a time, which leaves cores to the rooms. Hits wait for none. */
  private final Object loading = new Object();

  AssetCache(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  static long shareOfTheHeap() {
    return Math.max(LEAST_BYTES, Runtime.getRuntime().maxMemory() / HEAP_SHARE);
  }

  /** {@code stamp} changes whenever the file does. */
  Asset load(Path file, String stamp) throws IOException {
    Asset asset = find(file, stamp);
    if (asset != null) {
      return asset;
    }
    synchronized (loading) {
      asset = find(file, stamp);
      if (asset == null) {
        asset = Asset.of(file.toString(), Files.readAllBytes(file));
        keep(file, new Cached(stamp, asset));
      }
      return asset;
    }
  }

  private synchronized @Nullable Asset find(Path file, String stamp) {
    Cached cached = files.get(file);
    return cached != null && cached.stamp().equals(stamp) ? cached.asset() : null;
  }

  private synchronized void keep(Path file, Cached cached) {
    Cached replaced = files.put(file, cached);
    bytes += cached.bytes() - (replaced == null ? 0 : replaced.bytes());
    for (Iterator<Cached> oldest = files.values().iterator(); bytes > maxBytes; oldest.remove()) {
      bytes -= oldest.next().bytes();
    }
  }
}
