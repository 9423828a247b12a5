package dev.roomhub.gateway.signin;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.roomhub.gateway.signin.AuthKey.Trust;
import dev.roomhub.telemetry.RareLog;
import dev.roomhub.telemetry.Threads;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the keys in step with their source, which it reads on a thread of its own. A source that
 * fails leaves the last good keys in force. Any thread may call.
 */
public final class KeyRing implements AutoCloseable {
  /** Where a provider's last good answer outlasts this process. Calls block, and may throw. */
  public interface Copies {
    byte @Nullable [] read(String url);

    void write(String url, byte[] answer);
  }

  /** How often a source is read: anyway, and at most. */
  record Pace(Duration usual, Duration fastest) {
    private static final Pace URL = new Pace(Duration.ofMinutes(1), Duration.ofSeconds(5));
    private static final Pace FILE = new Pace(Duration.ofSeconds(2), Duration.ofMillis(200));
  }

  /** The search for a key that a token names. It ends with a read that began after it did. */
  final class Lookup {
    private final String id;
    private final CompletableFuture<Boolean> read = readSoon();

    private Lookup(String id) {
      this.id = id;
    }

    boolean isOver() {
      return read.isDone() || keys.hasKeyFor(id);
    }

    /** The provider may well have the key, but could not be asked. */
    boolean hasFailed() {
      return source instanceof KeyUrl && !read.getNow(true) && !keys.hasKeyFor(id);
    }
  }

  private static final Logger LOG = LoggerFactory.getLogger(KeyRing.class);

  private final Vertx vertx;
  private final KeySource source;
  private final Copies copies;
  private final Pace pace;
  private final RareLog copyLog = new RareLog(KeyRing.class);
  private final ScheduledExecutorService reader =
      Executors.newSingleThreadScheduledExecutor(Threads.named("keys"));
  private volatile KeySet keys = KeySet.EMPTY;

  // Guarded by this.
  private @Nullable CompletableFuture<Boolean> nextRead;
  private long lastReadAt = System.nanoTime();

  // The reader's own, once the ring is open.
  private Trust trust = Trust.PUBLISHED;
  private byte @Nullable [] inForce;
  private byte @Nullable [] copied;
  private boolean isFailing;

  private KeyRing(Vertx vertx, KeySource source, Copies copies, Pace pace) {
    this.vertx = vertx;
    this.source = source;
    this.copies = copies;
    this.pace = pace;
  }

  /**
   * Blocks until it has keys: the source's, or else the copy of what a URL last gave.
   *
   * @throws IOException if the source cannot be read
   * @throws IllegalArgumentException with a one-line reason, if it holds no keys
   */
  public static KeyRing open(Vertx vertx, KeySource source, Copies copies) throws IOException {
    return open(vertx, source, copies, source instanceof KeyUrl ? Pace.URL : Pace.FILE);
  }

  static KeyRing open(Vertx vertx, KeySource source, Copies copies, Pace pace) throws IOException {
    KeyRing ring = new KeyRing(vertx, source, copies, pace);
    if (source instanceof KeySource.File file) {
      ring.beginWithFile();
      if (!Files.isRegularFile(file.path())) {
        // A pipe gives its bytes only once.
        ring.close();
        return ring;
      }
    } else {
      ring.beginWithUrl((KeyUrl) source);
    }
    long every = pace.usual().toNanos();
    var unused = ring.reader.scheduleAtFixedRate(ring::hurry, every, every, NANOSECONDS);
    return ring;
  }

  private void beginWithFile() throws IOException {
    byte[] bytes = source.read();
    trust = AuthKey.isOneSecret(bytes) ? Trust.SECRET_FILE : Trust.KEY_FILE;
    use(bytes);
    if (keys.isEmpty()) {
      throw KeySet.noKey();
    }
  }

  /** A URL that has never given a key is likelier wrong than down. */
  private void beginWithUrl(KeyUrl url) throws IOException {
    copied = copies.read(url.whole());
    try {
      use(source.read());
    } catch (IOException | RuntimeException failure) {
      if (copied == null) {
        throw failure;
      }
      use(copied);
      failed(failure);
    }
    if (keys.isEmpty() && copied == null) {
      throw KeySet.noKey();
    }
    keepCopy();
  }

  KeySet keys() {
    return keys;
  }

  /** Null if there is nothing to wait for. */
  @Nullable Lookup lookUp(String id) {
    return keys.hasKeyFor(id) ? null : new Lookup(id);
  }

  /** Has the source read as soon as its pace allows. */
  void hurry() {
    var unused = readSoon();
  }

  /** All who ask before a read begins share it. Gives whether it succeeded. */
  private synchronized CompletableFuture<Boolean> readSoon() {
    if (reader.isShutdown()) {
      return CompletableFuture.completedFuture(false);
    }
    if (nextRead == null) {
      CompletableFuture<Boolean> read = new CompletableFuture<>();
      long delay = lastReadAt + pace.fastest().toNanos() - System.nanoTime();
      var unused = reader.schedule(() -> readAgain(read), delay, NANOSECONDS);
      nextRead = read;
    }
    return nextRead;
  }

  private void readAgain(CompletableFuture<Boolean> read) {
    synchronized (this) {
      nextRead = null;
      lastReadAt = System.nanoTime();
    }
    try {
      if (use(source.read())) {
        LOG.info("--auth-key: {} has changed, and its keys are in force", source);
      } else if (isFailing) {
        LOG.info("--auth-key: {} works again", source);
      }
      isFailing = false;
    } catch (IOException | RuntimeException failure) {
      failed(failure);
    } finally {
      read.complete(!isFailing);
    }
    keepCopy();
  }

  /** Returns whether the bytes were new. */
  private boolean use(byte[] bytes) {
    if (Arrays.equals(bytes, inForce)) {
      return false;
    }
    keys = KeySet.read(vertx, bytes, trust);
    inForce = bytes;
    return true;
  }

  private void failed(Exception failure) {
    if (!isFailing && !reader.isShutdown()) {
      LOG.warn(
          "--auth-key: cannot use {}: {}. Its last good keys stay in force",
          source,
          failure.getMessage());
    }
    isFailing = true;
  }

  private void keepCopy() {
    if (source instanceof KeyUrl url && inForce != null && !Arrays.equals(inForce, copied)) {
      try {
        copies.write(url.whole(), inForce);
        copied = inForce;
      } catch (RuntimeException failure) {
        copyLog.warn("--auth-key: the database did not take a copy of the keys");
      }
    }
  }

  /** The keys stay as they are from now on. */
  @Override
  public synchronized void close() {
    reader.shutdownNow();
  }
}
