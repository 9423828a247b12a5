package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.protocol.MessageType;
import dev.roomhub.room.Room;

/**
 * Small writes that wait for their room's next tick or next other input, whichever comes first.
 * Nobody would see them sooner, and the room's state is then fetched from memory once for them all.
 * The room gets its inputs in the order in which they came.
 */
final class HeldWrites {
  private static final int MOST = 32;
  private static final int SMALL_BYTES = 512;

  private final ToRoom.Binary[] held = new ToRoom.Binary[MOST];
  private int count;

  /** False for a message that the room must have now. */
  boolean hold(ToRoom message) {
    if (count < MOST
        && message instanceof ToRoom.Binary binary
        && binary.message().length <= SMALL_BYTES
        && binary.message()[0] == MessageType.WRITE) {
      held[count++] = binary;
      return true;
    }
    return false;
  }

  void giveTo(Room room, double now) {
    for (int i = 0; i < count; i++) {
      room.binary(held[i].link(), held[i].message(), now);
    }
    count = 0;
  }
}
