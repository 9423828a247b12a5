package dev.roomhub.cluster.relay;

/**
 * How a node is doing, as it tells the others in every batch.
 *
 * @param settled it holds no room that the directory may not know of
 */
public record Load(boolean settled, boolean takesRooms, int rooms, int players) {
  static final Load UNKNOWN = new Load(false, false, 0, 0);
}
