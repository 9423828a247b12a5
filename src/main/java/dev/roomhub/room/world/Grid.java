package dev.roomhub.room.world;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Items sorted into square cells by where they are. It finds those within one cell's size. */
final class Grid<T> {
  /** The places lie side by side, so that a search touches no item that it passes over. */
  private static final class Cell<T> {
    final List<T> items = new ArrayList<>();
    double[] places = new double[16];

    void add(T item, double x, double y) {
      int at = 2 * items.size();
      places = at < places.length ? places : Arrays.copyOf(places, 2 * at);
      places[at] = x;
      places[at + 1] = y;
      items.add(item);
    }

    double squaredDistance(int index, double x, double y) {
      double dx = places[2 * index] - x;
      double dy = places[2 * index + 1] - y;
      return dx * dx + dy * dy;
    }
  }

  private final double reach;
  private final Map<Long, Cell<T>> cells = new HashMap<>();

  Grid(double reach) {
    this.reach = reach;
  }

  void add(T item, double x, double y) {
    cells.computeIfAbsent(key(index(x), index(y)), empty -> new Cell<>()).add(item, x, y);
  }

  /** Replaces what {@code found} holds by all that is within reach of a point. */
  void search(double x, double y, Nearby<T> found) {
    found.clear();
    for (int neighbour = 0; neighbour < 9; neighbour++) {
      Cell<T> cell = cells.get(keyAround(x, y, neighbour));
      for (int i = 0; cell != null && i < cell.items.size(); i++) {
        double squared = cell.squaredDistance(i, x, y);
        if (squared <= reach * reach) {
          found.add(cell.items.get(i), squared);
        }
      }
    }
  }

  boolean hasAnyInReach(double x, double y) {
    for (int neighbour = 0; neighbour < 9; neighbour++) {
      Cell<T> cell = cells.get(keyAround(x, y, neighbour));
      for (int i = 0; cell != null && i < cell.items.size(); i++) {
        if (cell.squaredDistance(i, x, y) <= reach * reach) {
          return true;
        }
      }
    }
    return false;
  }

  /** One of the nine cells round a point. The first is the point's own. */
  private long keyAround(double x, double y, int neighbour) {
    return key(index(x) + (neighbour / 3 + 1) % 3 - 1, index(y) + (neighbour + 1) % 3 - 1);
  }

  private int index(double coordinate) {
    return (int) Math.floor(coordinate / reach);
  }

  /** The odd factor keeps neighbouring cells from sharing a hash. */
  private static long key(int column, int row) {
    return ((column * 0x9E3779B1L) << 32) | Integer.toUnsignedLong(row);
  }
}
