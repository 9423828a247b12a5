package dev.roomhub.web.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssetCacheTest {
  @Test
  void aFileInUseStaysWhileOthersComeAndGo(@TempDir Path folder) throws IOException {
    AssetCache cache = new AssetCache(40_000);
    Path used = Files.write(folder.resolve("used.js"), new byte[10_000]);
    Path unused = Files.write(folder.resolve("unused.js"), new byte[10_000]);
    Asset kept = cache.load(used, "1");
    Asset dropped = cache.load(unused, "1");
    for (int n = 0; n < 10; n++) {
      cache.load(Files.write(folder.resolve(n + ".js"), new byte[10_000]), "1");
      assertThat(cache.load(used, "1")).isSameAs(kept);
    }
    assertThat(cache.load(unused, "1")).isNotSameAs(dropped);
    assertThat(cache.load(used, "2")).isNotSameAs(kept);
  }
}
