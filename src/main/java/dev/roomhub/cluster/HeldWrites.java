package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.protocol.MessageType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Small writes that wait for their room's next tick or next other input, whichever comes first.
 * Their frame leaves no later for it, and the room's state is then fetched from memory once for
 * them all. The room gets its inputs in the order in which they came.
 */
final class HeldWrites {
  static final int MOST = 32;
  static final int SMALL_BYTES = 512;

  private final List<ToRoom.Binary> held = new ArrayList<>();
  private boolean suspended;

  /** False for a message that the room must have now. */
  boolean hold(ToRoom message) {
    return !suspended
        && held.size() < MOST
        && message instanceof ToRoom.Binary binary
        && binary.message().length <= SMALL_BYTES
        && binary.message()[0] == MessageType.WRITE
        && held.add(binary);
  }

  void release(Consumer<ToRoom.Binary> room) {
    held.forEach(room);
    held.clear();
  }

  /** While the room waits for its host, such as for a verdict, no write is held. */
  void suspend() {
    suspended = true;
  }

  void resume() {
    suspended = false;
  }

  boolean isSuspended() {
    return suspended;
  }
}
