package dev.roomhub.room.membership;

import dev.roomhub.protocol.CloseCode;

/** The way from a room to its pages. What is sent to one link must arrive in order. */
public interface Sockets {
  /** Nobody changes either array afterwards. */
  void send(long[] links, byte[] message);

  void send(long[] links, String message);

  /** The room has already forgotten the link, and need not be told of its drop. */
  void close(long link, CloseCode code, String reason);
}
