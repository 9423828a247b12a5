package dev.roomhub.cluster.store;

import dev.roomhub.cluster.directory.EntryDelta;
import dev.roomhub.cluster.directory.RoomEntry;
import dev.roomhub.telemetry.Counters;
import dev.roomhub.telemetry.RareLog;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A lone node's rooms in its data folder. It gets every checkpoint, so the next start finds the
 * same after a crash as after a stop. One thread writes all that has gathered, and another syncs
 * the disk, so that no verdict waits for that. What fails is tried until it works. Any thread may
 * call, and only {@link #read} and {@link #write} block.
 */
public final class RoomLog implements RoomStore {
  private static final RareLog LOG = new RareLog(RoomLog.class);

  /** With the 1.8 s between routine checkpoints, that makes the 2 s which a power cut may cost. */
  private static final long SYNC_MS = 200;

  private static final long RETRY_MS = 250;
  private static final long STOP_SECONDS = 15;

  private final LogFolder folder;
  private final Counters counters;
  private final Chore writing = new Chore("room-log", this::writeGathered);
  private final Chore syncing = new Chore("room-log-sync", this::syncWritten);

  // Guarded by this. Nothing queues but one entry for each room.
  private final Map<String, RoomEntry> rooms = new HashMap<>();
  private Map<String, LogRecord> unwritten = new HashMap<>();
  private volatile long roomBytes;

  private volatile boolean hasSpace = true;

  public RoomLog(Path folder, Counters counters) {
    this.folder = new LogFolder(folder);
    this.counters = counters;
  }

  public static boolean canBeKeptIn(Path folder) {
    return new LogFolder(folder).isWritable();
  }

  /** Call it once. It also claims the log's space, ahead of the first room. */
  @Override
  public Map<String, RoomEntry> read() {
    if (folder.isWritable()) {
      folder.takeOver(this::note);
      writing.doWithin(0);
    }
    return allRooms();
  }

  /** They stay, since the log goes on from them. */
  @Override
  public void adopted(Map<String, RoomEntry> entries) {}

  /** Of two entries for one code it keeps the newer. */
  void put(String code, RoomEntry entry) {
    note(code, new LogRecord(entry, null));
    writing.doWithin(0);
  }

  /** Returns the codes of those that followed their rooms' entries. */
  synchronized Set<String> apply(Map<String, EntryDelta> deltas) {
    Set<String> applied = new HashSet<>();
    deltas.forEach(
        (code, delta) -> {
          RoomEntry known = rooms.get(code);
          if (known != null && delta.follows(known)) {
            try {
              note(code, new LogRecord(delta.applyTo(known), delta));
              applied.add(code);
            } catch (IllegalArgumentException misfit) {
              LOG.warn("A checkpoint did not fit the one before, and is written whole", misfit);
            }
          }
        });
    return applied;
  }

  /** Runs that once all that the log was given would outlast this process. */
  void afterWrite(Runnable then) {
    writing.doBefore(then);
  }

  /** Runs that once what was written would outlast a power cut. */
  void afterSync(Runnable then) {
    syncing.doBefore(then);
  }

  synchronized @Nullable RoomEntry last(String code) {
    return rooms.get(code);
  }

  /** False while the rooms that there are could run out of space, or a write has failed. */
  boolean hasSpace() {
    return hasSpace;
  }

  private void note(Map<String, RoomEntry> entries) {
    entries.forEach((code, entry) -> note(code, new LogRecord(entry, null)));
  }

  private synchronized void note(String code, LogRecord record) {
    RoomEntry entry = record.entry();
    RoomEntry known = rooms.get(code);
    if (known == null ? entry.restorable() : entry.isNewerThan(known)) {
      long bytes = roomBytes - (known == null ? 0 : LogFile.bytesOf(known));
      roomBytes = bytes + (entry.restorable() ? LogFile.bytesOf(entry) : 0);
      rooms.compute(code, (same, old) -> entry.restorable() ? entry : null);
      unwritten.put(code, record);
    }
  }

  private synchronized Map<String, RoomEntry> allRooms() {
    return Map.copyOf(rooms);
  }

  private synchronized Map<String, LogRecord> takeUnwritten() {
    Map<String, LogRecord> taken = unwritten;
    unwritten = new HashMap<>();
    return taken;
  }

  private void writeGathered(List<Runnable> waiting) {
    try {
      LogPair log = folder.write(takeUnwritten(), this::allRooms);
      waiting.forEach(Runnable::run);
      syncing.doWithin(SYNC_MS);
      hasSpace = log.reserveFor(roomBytes);
      if (!hasSpace) {
        LOG.warn("The disk of " + folder + " is nearly full, so new rooms are refused");
        writing.doWithin(RETRY_MS);
      }
    } catch (IOException e) {
      failed(e, waiting);
    }
  }

  private void syncWritten(List<Runnable> waiting) {
    try {
      folder.sync();
      waiting.forEach(Runnable::run);
    } catch (IOException e) {
      failed(e, waiting.stream().<Runnable>map(each -> () -> afterSync(each)).toList());
    }
  }

  /** The write after a failure has every room. */
  private void failed(IOException cause, List<Runnable> waiting) {
    hasSpace = false;
    counters.logFailures.increment();
    LOG.warn("Rooms cannot be written to " + folder + ", so actions wait: " + cause.getMessage());
    writing.postpone(RETRY_MS, waiting);
  }

  @Override
  public void write(Map<String, RoomEntry> entries) throws IOException {
    note(entries);
    try {
      writing.runLast(this::finish).get(STOP_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException | InterruptedException | TimeoutException e) {
      String reason = e.getCause() == null ? "it is too slow" : e.getCause().getMessage();
      throw new IOException("The rooms cannot be stored in " + folder + ": " + reason, e);
    }
  }

  private boolean finish() throws IOException {
    syncing.stop();
    if (allRooms().isEmpty()) {
      folder.deleteAll();
    } else {
      folder.write(takeUnwritten(), this::allRooms).sync();
    }
    return true;
  }

  @Override
  public void close() {
    writing.stop();
    syncing.stop();
    folder.close();
  }
}
