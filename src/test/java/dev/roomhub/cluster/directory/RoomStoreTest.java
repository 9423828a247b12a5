package dev.roomhub.cluster.directory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomStoreTest {
  private static final byte[] ENTRY =
      new RoomEntry(RoomEntry.NOBODY, 1, 1, 0, 0, new byte[] {1, 2, 3}).encode();

  @TempDir Path data;

  @Test
  void aFileHasFixedBytes() throws IOException {
    new RoomStore(data).put(Map.of("AAAA", ENTRY));

    assertThat(Files.readAllBytes(data.toFile().listFiles()[0].toPath()))
        .asHexString()
        .isEqualToIgnoringCase(
            "00000001"
                + "00000001"
                + "000441414141"
                + "00000026"
                + HexFormat.of().formatHex(ENTRY));
  }

  @Test
  void eachStoredRoomComesBackOnce() {
    new RoomStore(data).put(Map.of("AAAA", ENTRY));
    new RoomStore(data).put(Map.of("BBBB", ENTRY));

    Map<String, byte[]> back = new RoomStore(data).take();

    assertThat(back).containsOnlyKeys("AAAA", "BBBB").containsEntry("AAAA", ENTRY);
    assertThat(data).isEmptyDirectory();
  }

  @Test
  void aFileThatCannotBeReadIsKept() throws IOException {
    RoomStore store = new RoomStore(data);
    store.put(Map.of("AAAA", ENTRY));
    Path file = data.toFile().listFiles()[0].toPath();
    byte[] whole = Files.readAllBytes(file);

    Files.write(file, Arrays.copyOf(whole, whole.length - 1));
    assertThat(store.take()).isEmpty();
    whole[3] = 2;
    Files.write(file, whole);
    assertThat(store.take()).isEmpty();

    assertThat(file).exists();
  }
}
