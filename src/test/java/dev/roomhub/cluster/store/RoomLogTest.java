package dev.roomhub.cluster.store;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roomhub.cluster.directory.Deltas;
import dev.roomhub.cluster.directory.EntryDelta;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.telemetry.Counters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoomLogTest {
  private static final HexFormat HEX = HexFormat.of();

  @TempDir Path data;

  private static RoomEntry running(double clock, byte... snapshot) {
    return new RoomEntry("ab", 1, 2, clock, 4.5, snapshot);
  }

  private static RoomEntry released(double clock, byte... snapshot) {
    return new RoomEntry(RoomEntry.NOBODY, 1, 2, clock, 4.5, snapshot);
  }

  private static RoomLog open(Path folder) {
    RoomLog log = new RoomLog(folder, new Counters());
    log.read();
    return log;
  }

  private static void put(RoomLog log, String code, RoomEntry entry) {
    CompletableFuture<Void> written = new CompletableFuture<>();
    log.put(code, entry);
    log.afterWrite(() -> written.complete(null));
    written.join();
  }

  /** What a hub that starts now finds, as each room's clock. It stops at once. */
  private static Map<String, Double> found(Path folder) throws IOException {
    try (RoomLog log = new RoomLog(folder, new Counters())) {
      Map<String, RoomEntry> rooms = log.read();
      log.write(Map.of());
      return clocksOf(rooms);
    }
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.sorted().toList();
    }
  }

  @Test
  void aFileHasFixedBytes() throws IOException {
    Path path = Files.createFile(data.resolve("log"));
    try (HeldFile held = HeldFile.take(path)) {
      new LogFile(held.channel()).begin(7, 9, Map.of("AAAA", running(3.5, (byte) 8)));
    }

    assertThat(HEX.formatHex(Files.readAllBytes(path)))
        .isEqualTo(
            "526f6f6d00000002" // "Room", format
                + "0000000000000007000000000000000900000001" // generation, salt, rooms in the base
                + "0000002cf14f13c1" // length, checksum
                + "000441414141"
                + HEX.formatHex(running(3.5, (byte) 8).encode()));
  }

  @Test
  void itKeepsTheNewestOfEachRoomThatHasNotEnded() throws IOException {
    try (RoomLog log = open(data)) {
      put(log, "LATE", running(2, (byte) 1));
      put(log, "LATE", running(1, (byte) 1));
      put(log, "OVER", running(5, (byte) 1));
      put(log, "OVER", released(5));
      put(log, "LEFT", running(3, (byte) 1));
      put(log, "LEFT", released(3, (byte) 2));

      assertThat(log.last("LEFT").snapshot()).containsExactly(2);
    }

    assertThat(found(data)).isEqualTo(Map.of("LATE", 2.0, "LEFT", 3.0));
    assertThat(found(data)).as("and again, until they end").hasSize(2);
  }

  @Test
  void hubsThatShareAFolderLeaveEachOthersRoomsAloneAndTheNextTakesAll() throws IOException {
    try (RoomLog one = open(data);
        RoomLog other = open(data)) {
      put(one, "AAAA", running(1, (byte) 1));
      put(other, "BBBB", running(2, (byte) 1));

      assertThat(found(data)).isEmpty();
    }

    assertThat(found(data)).containsOnlyKeys("AAAA", "BBBB");
    assertThat(filesIn(data)).hasSize(2);
  }

  @Test
  void aFileOfFormatOneGoesOnceTheLogHasItsRooms() throws IOException {
    Path stopped =
        Files.copy(
            Path.of("src/test/kept-data/1/stopped-1.rooms"), data.resolve("stopped-1.rooms"));

    assertThat(found(data)).containsOnlyKeys("KEPT");
    assertThat(stopped).doesNotExist();
    assertThat(found(data)).containsOnlyKeys("KEPT");
  }

  @Test
  void whatCannotBeReadIsLeftAsItIs() throws IOException {
    byte[] whole = Files.readAllBytes(Path.of("src/test/kept-data/1/stopped-1.rooms"));
    byte[] cut = Arrays.copyOf(whole, whole.length - 1);
    byte[] later = Arrays.copyOf(HEX.parseHex("526f6f6d00000003"), 100);
    Files.write(data.resolve("stopped-1.rooms"), cut);
    Files.write(data.resolve("running-1.a.rooms"), later);

    assertThat(found(data)).isEmpty();

    assertThat(data.resolve("stopped-1.rooms")).hasBinaryContent(cut);
    assertThat(data.resolve("running-1.a.rooms")).hasBinaryContent(later);
  }

  @Test
  void itsFilesFollowTheRoomsInSize() throws IOException {
    try (RoomLog log = open(data)) {
      byte[] large = new byte[500_000];
      for (int clock = 0; clock < 120; clock++) {
        put(log, "R" + clock % 20, running(clock, large));
      }
      assertThat(Files.size(filesIn(data).get(0))).isBetween(30_000_000L, 45_000_000L);

      for (int clock = 200; clock < 400; clock++) {
        put(log, "R" + clock % 20, clock % 20 == 0 ? running(clock, large) : released(clock));
        put(log, "R0", running(clock + 0.5, large));
      }
      assertThat(filesIn(data))
          .allSatisfy(file -> assertThat(Files.size(file)).isLessThan(5_000_000));
    }
  }

  @Test
  void aRoomWithMuchStillStateAddsLittleToTheLogAndComesBackWhole() throws IOException {
    Deltas.Series series = new Deltas.Series(running(0));
    RoomEntry last;
    try (RoomLog log = open(data)) {
      put(log, "BIG", series.whole());
      for (int i = 0; i < 3 * LogFile.MOST_DELTAS; i++) {
        assertThat(log.apply(Map.of("BIG", series.delta()))).containsExactly("BIG");
        // Now and then two gather for one write.
        if (i % 100 != 99) {
          CompletableFuture<Void> written = new CompletableFuture<>();
          log.afterWrite(() -> written.complete(null));
          written.join();
        }
      }
      EntryDelta late = series.delta();
      assertThat(log.apply(Map.of("BIG", series.delta(), "NONE", late))).isEmpty();
      last = log.last("BIG");
      log.write(Map.of());
    }

    long used = 0;
    for (Path file : filesIn(data)) {
      byte[] bytes = Files.readAllBytes(file);
      used += IntStream.range(0, bytes.length).filter(i -> bytes[i] != 0).count();
    }
    assertThat(used).isLessThan(10L * last.snapshot().length);
    try (RoomLog log = new RoomLog(data, new Counters())) {
      assertThat(log.read().get("BIG").snapshot()).isEqualTo(series.snapshotAt(last.clock()));
    }
  }

  /** Of the writes since the last sync, each page of a file has reached the disk or has not. */
  @Property(tries = 60, seed = "1")
  void aPowerCutLeavesTheRoomsAsTheyWereAtSomeMomentSinceTheLastSync(@ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    Path folder = Files.createTempDirectory("room-log");
    Map<String, RoomEntry> rooms = new HashMap<>();
    List<Map<String, Double>> sinceSync = new ArrayList<>();
    List<byte[]> synced = new ArrayList<>();
    List<Path> files;
    try (LogPair log = LogPair.create(folder)) {
      files = filesIn(folder);
      for (Path file : files) {
        Files.write(file, new byte[20_000]);
      }
    }
    try (LogPair log = LogPair.take(files.get(0))) {
      // Too few to fill a file twice, which would sync it.
      int unsynced = random.nextInt(7);
      for (int left = 10 + random.nextInt(60); left >= 0; left--) {
        String code = "R" + random.nextInt(4);
        byte[] snapshot = new byte[random.nextInt(5) == 0 ? 0 : random.nextInt(1, 1500)];
        random.nextBytes(snapshot);
        RoomEntry entry = running(-left, snapshot);
        RoomEntry base = rooms.get(code);
        boolean asDelta = base != null && entry.restorable() && random.nextBoolean();
        rooms.compute(code, (same, old) -> entry.restorable() ? entry : null);
        log.write(
            Map.of(code, new LogRecord(entry, asDelta ? Deltas.between(base, entry) : null)),
            () -> rooms);
        if (left == unsynced) {
          log.sync();
          sinceSync.clear();
          for (Path file : files) {
            synced.add(Files.readAllBytes(file));
          }
        }
        sinceSync.add(clocksOf(rooms));
      }
    }
    for (int index = 0; index < 2; index++) {
      byte[] bytes = Files.readAllBytes(files.get(index));
      for (int page = 0; page + 500 <= bytes.length; page += 500) {
        if (random.nextInt(4) == 0) {
          System.arraycopy(synced.get(index), page, bytes, page, 500);
        }
      }
      Files.write(files.get(index), bytes);
    }

    try (LogPair log = LogPair.take(files.get(0))) {
      assertThat(sinceSync).contains(clocksOf(log.read()));
      log.delete();
    }
    Files.delete(folder);
  }

  private static Map<String, Double> clocksOf(Map<String, RoomEntry> rooms) {
    return rooms.entrySet().stream().collect(toMap(Map.Entry::getKey, e -> e.getValue().clock()));
  }

  @Test
  void aFileThatIsCutOrDamagedAtAnyByteGivesTheEntriesBeforeIt() throws IOException {
    Path path = Files.createFile(data.resolve("log"));
    try (HeldFile held = HeldFile.take(path)) {
      LogFile file = new LogFile(held.channel());
      file.begin(1, 5, Map.of());
      for (int clock = 0; clock < 3; clock++) {
        file.append(Map.of("R" + clock, new LogRecord(running(clock, (byte) 1), null)));
      }
      byte[] whole = Files.readAllBytes(path);
      int header = 28;
      int each = (whole.length - header) / 3;

      for (int at = header; at < whole.length; at++) {
        byte[] damaged = whole.clone();
        damaged[at] ^= (byte) 0x81;
        for (byte[] bytes : List.of(damaged, Arrays.copyOf(whole, at))) {
          Files.write(path, bytes);

          assertThat(new LogFile(held.channel()).read().rooms()).hasSize((at - header) / each);
        }
      }
    }
  }
}
