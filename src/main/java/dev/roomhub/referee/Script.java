package dev.roomhub.referee;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.roomhub.protocol.control.Spec;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One version of a game's referee. It holds its sources, so it runs the same whatever happens to
 * the folder.
 */
public final class Script {
  /** When a process is lost, all its rooms load the script again within about this time. */
  private static final long RELOAD_MICROS = 600_000;

  private static final int FEWEST_ROOMS = 8;
  private static final int MOST_ROOMS = 128;

  private final ObjectNode sources;
  private final List<Spec> specs;
  private final AtomicLong quickestLoadMicros;

  Script(ObjectNode sources, List<Spec> specs, long loadMicros) {
    this.sources = sources;
    this.specs = specs;
    quickestLoadMicros = new AtomicLong(loadMicros);
  }

  public boolean declares(Spec spec) {
    return specs.stream().anyMatch(own -> own.key().equals(spec.key()));
  }

  /** The text of a file that it imports; null for any other. */
  public @Nullable String file(String path) {
    return sources.path("files").path(path).textValue();
  }

  /** What a process is sent to load it. Nobody changes it. */
  ObjectNode sources() {
    return sources;
  }

  /** Those of its calls of {@code Game}. */
  List<Spec> specs() {
    return specs;
  }

  void loadedIn(long micros) {
    quickestLoadMicros.accumulateAndGet(micros, Math::min);
  }

  /** A game with more has more processes, and so uses more cores. */
  long roomsInAProcess() {
    long inTime = RELOAD_MICROS / Math.max(1, quickestLoadMicros.get());
    return Math.max(FEWEST_ROOMS, Math.min(MOST_ROOMS, inTime));
  }
}
