package dev.roomhub.cluster.owner;

import dev.roomhub.cluster.bus.ToRoom;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Small writes that wait for their room's next tick or next other input, whichever comes first.
 * Their frame leaves no later for it, and the room's state is then fetched from memory once for
 * them all. The room gets its inputs in the order in which they came.
 */
final class DeferredWrites {
  static final int MOST = 32;
  static final int SMALL_BYTES = 512;

  private final List<ToRoom.Binary> waiting = new ArrayList<>();

  /** False for one that is too large, or one too many: the room must have it now. */
  boolean defer(ToRoom.Binary write) {
    return waiting.size() < MOST && write.message().length <= SMALL_BYTES && waiting.add(write);
  }

  void release(Consumer<ToRoom.Binary> room) {
    waiting.forEach(room);
    waiting.clear();
  }
}
