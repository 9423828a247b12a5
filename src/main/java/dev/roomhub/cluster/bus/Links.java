package dev.roomhub.cluster.bus;

/**
 * A link is a socket's number, and says where the socket is. From the top: 23 bits for the peer
 * that it came through (0 on its own node), 34 of serial number, and 6 for its event loop.
 */
public final class Links {
  /** In place of an event loop: the socket is on another node. */
  public static final int RELAY = 63;

  private static final int LOOP_BITS = 6;
  private static final int PEER_SHIFT = 40;

  private Links() {}

  public static long local(long serial, int loop) {
    return serial << LOOP_BITS | loop;
  }

  public static long viaPeer(int peer, long link) {
    return (long) peer << PEER_SHIFT | withoutPeer(link);
  }

  public static int peer(long link) {
    return (int) (link >>> PEER_SHIFT);
  }

  /** The link as its own node knows it. */
  public static long withoutPeer(long link) {
    return link & ((1L << PEER_SHIFT) - 1);
  }

  /** An event loop's number, or {@link #RELAY}. */
  static int destination(long link) {
    return peer(link) == 0 ? (int) link & RELAY : RELAY;
  }
}
