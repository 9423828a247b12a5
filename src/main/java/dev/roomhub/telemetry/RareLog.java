package dev.roomhub.telemetry;

import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A log for trouble that can come in floods: one entry every few seconds, the rest counted. */
public final class RareLog {
  private static final long GAP_NANOS = TimeUnit.SECONDS.toNanos(10);

  private final Logger log;
  private long nextAt = System.nanoTime();
  private long skipped;

  public RareLog(Class<?> source) {
    log = LoggerFactory.getLogger(source);
  }

  public void warn(String message) {
    warn(message, null);
  }

  public synchronized void warn(String message, @Nullable Throwable cause) {
    long now = System.nanoTime();
    if (now - nextAt < 0) {
      skipped++;
      return;
    }
    log.warn(skipped == 0 ? message : message + " (" + skipped + " more not logged)", cause);
    nextAt = now + GAP_NANOS;
    skipped = 0;
  }
}
