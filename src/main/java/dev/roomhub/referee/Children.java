package dev.roomhub.referee;

import dev.roomhub.telemetry.Threads;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;

/** Starts this node's processes, and sees that none outlives it. Any thread may call. */
final class Children {
  static final String NO_NODE = "It needs Node.js 20 or newer, and there is no such node on PATH.";

  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(Threads.named("referee-clock"));
  private final Set<Child> living = ConcurrentHashMap.newKeySet();
  private final Object search = new Object();
  private volatile @Nullable NodeJs node;
  private volatile boolean closed;

  /** Blocks while it looks, which it does again for as long as there is none. */
  boolean findNode() {
    synchronized (search) {
      if (node == null) {
        node = NodeJs.find();
      }
      return node != null;
    }
  }

  boolean hasNode() {
    return node != null;
  }

  /** Blocks. */
  Trial tryOut(GameFolder folder, @Nullable Script before) {
    if (!findNode()) {
      return Trial.hindered(Map.of(GameFolder.ENTRY, folder.stamp(GameFolder.ENTRY)), NO_NODE);
    }
    Child child = start(folder.name());
    try {
      return Trial.of(folder, before, child);
    } finally {
      child.kill(Child.Ending.BLAMELESS);
    }
  }

  /** For a game that has been tried out. */
  Child start(String game) {
    Child child = Child.start(Objects.requireNonNull(node), game, clock);
    living.add(child);
    var unused = child.ended().thenRun(() -> living.remove(child));
    if (closed) {
      child.kill(Child.Ending.BLAMELESS);
    }
    return child;
  }

  /** Blocks until they are gone. */
  void close() {
    closed = true;
    living.forEach(child -> child.kill(Child.Ending.BLAMELESS));
    living.forEach(child -> child.ended().join());
    clock.shutdownNow();
  }
}
