package dev.roomhub.room.world;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Bodies sorted into square cells by where they are at one moment. */
final class Grid<B extends Body> {
  private final double cellSize;
  private final double now;
  private final Map<Long, List<B>> cells = new HashMap<>();

  Grid(double cellSize, double now) {
    this.cellSize = cellSize;
    this.now = now;
  }

  void add(B body) {
    long key = key(cell(body.x(now)), cell(body.y(now)));
    cells.computeIfAbsent(key, empty -> new ArrayList<>()).add(body);
  }

  /** The cells that hold everything within one cell's size of a point, and some more. */
  List<List<B>> around(double x, double y) {
    List<List<B>> found = new ArrayList<>(9);
    for (int column = -1; column <= 1; column++) {
      for (int row = -1; row <= 1; row++) {
        List<B> bodies = cells.get(key(cell(x) + column, cell(y) + row));
        if (bodies != null) {
          found.add(bodies);
        }
      }
    }
    return found;
  }

  private int cell(double coordinate) {
    return (int) Math.floor(coordinate / cellSize);
  }

  /** The odd factor keeps neighbouring cells from sharing a hash. */
  private static long key(int column, int row) {
    return ((column * 0x9E3779B1L) << 32) | Integer.toUnsignedLong(row);
  }
}
