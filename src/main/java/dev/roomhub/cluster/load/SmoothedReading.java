package dev.roomhub.cluster.load;

/**
 * A reading that rises within two samples and falls more slowly, so that a lull is no free time.
 */
final class SmoothedReading {
  private static final double SLOW_WEIGHT = 0.25;

  private double last;
  private double slow;
  private double value;

  void add(double sample) {
    slow += (sample - slow) * SLOW_WEIGHT;
    value = Math.max(slow, (last + sample) / 2);
    last = sample;
  }

  double value() {
    return value;
  }
}
