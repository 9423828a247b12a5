package dev.roomhub.cluster.directory;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.roomhub.cluster.format.FieldReader;
import dev.roomhub.cluster.format.FieldWriter;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a lone node's directory entries on disk from one run to the next. Every call blocks. */
public final class RoomStore {
  private static final Logger LOG = LoggerFactory.getLogger(RoomStore.class);
  private static final int FORMAT = 1;
  private static final String SUFFIX = ".rooms";

  private final Path folder;

  public RoomStore(Path folder) {
    this.folder = folder;
  }

  /** Writes a file of its own, whole or not at all, since hubs may share a folder. */
  public void put(Map<String, byte[]> entries) {
    if (entries.isEmpty()) {
      return;
    }
    try {
      // Only its owner can read a temporary file, and rooms hold their players' tokens.
      Path draft = Files.createTempFile(Files.createDirectories(folder), "stopped-", ".draft");
      try (FileOutputStream file = new FileOutputStream(draft.toFile())) {
        write(entries, new BufferedOutputStream(file));
        file.getFD().sync();
      }
      String name = draft.getFileName().toString().replace(".draft", SUFFIX);
      Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      LOG.info("Rooms stored for the next start: {}", entries.size());
    } catch (IOException e) {
      LOG.error("The rooms cannot be stored in {}: {}", folder, e.toString());
    }
  }

  /** Removes what it returns, so that a room comes back once. What it cannot read stays. */
  public Map<String, byte[]> take() {
    Map<String, byte[]> entries = new HashMap<>();
    if (!Files.isDirectory(folder)) {
      return entries;
    }
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "stopped-*" + SUFFIX)) {
      files.forEach(file -> take(file, entries));
    } catch (IOException e) {
      LOG.warn("Stored rooms cannot be looked for in {}: {}", folder, e.toString());
    }
    return entries;
  }

  private static void take(Path file, Map<String, byte[]> entries) {
    try {
      Map<String, byte[]> stored = read(file);
      if (Files.deleteIfExists(file)) {
        entries.putAll(stored);
      }
    } catch (IOException | RuntimeException e) {
      LOG.warn("The rooms in {} cannot be brought back: {}", file, e.toString());
    }
  }

  /** One room at a time, since the heap may be nearly full. */
  private static void write(Map<String, byte[]> entries, OutputStream out) throws IOException {
    out.write(new FieldWriter(8).int32(FORMAT).int32(entries.size()).buffer().getBytes());
    for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
      byte[] code = entry.getKey().getBytes(UTF_8);
      FieldWriter room = new FieldWriter(6 + code.length + entry.getValue().length);
      out.write(room.int16(code.length).raw(code).bytes(entry.getValue()).buffer().getBytes());
    }
    out.flush();
  }

  private static Map<String, byte[]> read(Path file) throws IOException {
    FieldReader in = new FieldReader(Files.readAllBytes(file));
    FieldReader.requireFormat(in.int32(), FORMAT);
    Map<String, byte[]> entries = new HashMap<>();
    for (int left = in.int32(); left > 0; left--) {
      String code = in.text(in.int16());
      byte[] entry = in.bytes();
      if (!RoomEntry.readable(entry)) {
        throw new IOException("a room is of an unknown format");
      }
      entries.put(code, entry);
    }
    return entries;
  }
}
