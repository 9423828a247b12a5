package dev.roomhub.cluster;

import dev.roomhub.cluster.bus.ToRoom;
import dev.roomhub.protocol.MessageType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Small writes that wait for their room's next tick or next other input, whichever comes first.
 * Nobody would see them sooner, and the room's state is then fetched from memory once for them all.
 * The room gets its inputs in the order in which they came.
 */
final class HeldWrites {
  static final int MOST = 32;
  static final int SMALL_BYTES = 512;

  /** About as long as a host on a poor link takes to answer. */
  static final int TICKS_FOR_A_VERDICT = 6;

  private final List<ToRoom.Binary> held = new ArrayList<>();
  private int ticksUntilHolding;

  /** False for a message that the room must have now. */
  boolean hold(ToRoom message) {
    return ticksUntilHolding == 0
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

  /** A verdict starts a checkpoint and lets more actions through, so its write must not wait. */
  void expectVerdicts() {
    ticksUntilHolding = TICKS_FOR_A_VERDICT;
  }

  void tick() {
    ticksUntilHolding = Math.max(0, ticksUntilHolding - 1);
  }
}
