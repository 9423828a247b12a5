package dev.roomhub.room;

import dev.roomhub.protocol.CloseCode;
import org.jspecify.annotations.Nullable;

/**
 * Everything that a {@link Room} asks of the world. It is called on the room's thread and must not
 * call back into the room before it returns. What is sent to one link must arrive in order.
 */
public interface RoomOutput {
  /** Nobody changes either array afterwards. */
  void send(long[] links, byte[] message);

  void send(long[] links, String message);

  /** The room has already forgotten the link; it needs no {@link Room#drop}. */
  void close(long link, CloseCode code, String reason);

  /** The room's row in the room list changed; null takes it off the list. */
  void list(@Nullable Listing listing);

  /**
   * Stores a snapshot where another node can find it, then calls {@link Room#checkpointed}. The
   * room asks for one at a time, and only when its settings say that it is durable.
   */
  void checkpoint(byte[] snapshot);

  /** Runs a request against the saves, then calls {@link Room#saveAnswered}, on failure too. */
  void askSaves(long ticket, SaveRequest request);

  /** The room is over: its links are closed and its saves written. No output follows. */
  void ended();
}
