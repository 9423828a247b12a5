package dev.roomhub.room.world;

import dev.roomhub.state.ObjectValue;

/** One version of something that has a place in the world and keeps its course. */
abstract sealed class Body permits Thing, Pose {
  private final double time;
  private final double coastMs;
  private final double startX;
  private final double startY;
  private final double vx;
  private final double vy;

  /** {@code coastMs} is how long it keeps its course without a newer version. */
  Body(double time, ObjectValue fields, double coastMs) {
    this.coastMs = coastMs;
    this.time = time;
    startX = fields.number("x", 0);
    startY = fields.number("y", 0);
    vx = fields.number("vx", 0);
    vy = fields.number("vy", 0);
  }

  final double time() {
    return time;
  }

  /** The same for all its versions. */
  abstract Object key();

  /** As it stands in the frame of a reader who is near; encoded once for all of them. */
  abstract byte[] section();

  final double x(double now) {
    return startX + vx * Math.min(now - time, coastMs) / 1000;
  }

  final double y(double now) {
    return startY + vy * Math.min(now - time, coastMs) / 1000;
  }

  final double squaredDistance(double x, double y, double now) {
    double dx = x(now) - x;
    double dy = y(now) - y;
    return dx * dx + dy * dy;
  }
}
