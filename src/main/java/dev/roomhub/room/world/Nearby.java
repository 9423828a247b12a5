package dev.roomhub.room.world;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What one search of a {@link Grid} has found, and how far off. The next search uses it again. */
final class Nearby<T> {
  private static final int RINGS = 64;

  /** Each narrows the search to one ring of the last. Three tell apart 1 in 512 of the radius. */
  private static final int PASSES = 3;

  private final List<T> items = new ArrayList<>();
  private double[] squaredDistances = new double[16];

  void clear() {
    items.clear();
  }

  void add(T item, double squaredDistance) {
    if (items.size() == squaredDistances.length) {
      squaredDistances = Arrays.copyOf(squaredDistances, 2 * items.size());
    }
    squaredDistances[items.size()] = squaredDistance;
    items.add(item);
  }

  int size() {
    return items.size();
  }

  T get(int index) {
    return items.get(index);
  }

  double squaredDistance(int index) {
    return squaredDistances[index];
  }

  /**
   * The squared radius that holds about the nearest {@code count}, of more than that many within
   * {@code outer}. It counts them by rings, which takes the same time however they lie.
   */
  double squaredRadiusOfNearest(int count, double outer) {
    double inner = 0;
    double width = outer;
    for (int pass = 0; pass < PASSES; pass++) {
      width /= RINGS;
      int[] inRing = new int[RINGS + 1];
      for (int i = 0; i < items.size(); i++) {
        inRing[Math.max(0, Math.min(RINGS, (int) ((squaredDistances[i] - inner) / width)))]++;
      }
      int ring = 0;
      for (int inside = inRing[0]; inside <= count && ring < RINGS - 1; inside += inRing[ring]) {
        ring++;
      }
      inner += ring * width;
    }
    return inner + width;
  }
}
