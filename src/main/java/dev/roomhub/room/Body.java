package dev.roomhub.room;

import dev.roomhub.state.ObjectValue;

/** One version of something that has a place in the world and keeps its course. */
abstract sealed class Body permits Thing, Pose {
  final double time;
  private final double startX;
  private final double startY;
  private final double vx;
  private final double vy;

  Body(double time, ObjectValue fields, boolean moves) {
    this.time = time;
    startX = fields.number("x", 0);
    startY = fields.number("y", 0);
    vx = moves ? fields.number("vx", 0) : 0;
    vy = moves ? fields.number("vy", 0) : 0;
  }

  /** The same for all its versions. */
  abstract Object key();

  /** As it stands in the frame of a reader who is near; encoded once for all of them. */
  abstract byte[] section();

  final double x(double now) {
    return startX + vx * (now - time) / 1000;
  }

  final double y(double now) {
    return startY + vy * (now - time) / 1000;
  }

  final double squaredDistance(double x, double y, double now) {
    double dx = x(now) - x;
    double dy = y(now) - y;
    return dx * dx + dy * dy;
  }
}
