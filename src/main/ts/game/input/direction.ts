import type { Point } from "../api.ts";

/** The sum of the directions, cut to a length of 1. */
export function combine(directions: Iterable<Point>): Point {
  let x = 0;
  let y = 0;
  for (const direction of directions) {
    x += direction.x;
    y += direction.y;
  }
  const length = Math.max(1, Math.hypot(x, y));
  return { x: x / length, y: y / length };
}
