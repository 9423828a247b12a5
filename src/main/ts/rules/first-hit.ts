import type { Loop } from "../room/api.ts";
import { STEP } from "./fixed-steps.ts";

/** As many as the rules may look back. What lies before them is one stretch. */
const MAX_STRETCHES = 30;

type Point = { readonly x: number; readonly y: number };
type Shot = Point & {
  readonly id: string;
  readonly owner?: string;
  readonly vx: number;
  readonly vy: number;
  readonly age: number;
  readonly r?: number;
};
export type Target = Point & { readonly id?: unknown; readonly r?: number };

/** The share of the way from `a` to `b` at which it comes within `reach` of the origin; Infinity if it never does. */
function entry(a: Point, b: Point, reach: number): number {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const outside = a.x ** 2 + a.y ** 2 - reach ** 2;
  const towards = -(a.x * dx + a.y * dy);
  const share = outside <= 0 ? 0 : outside / (towards + Math.sqrt(towards ** 2 - (dx ** 2 + dy ** 2) * outside));
  return share >= 0 && share <= 1 ? share : Infinity;
}

/**
 * `g.firstHit`: sweeps the part of a shot's path that no earlier step has seen. `rewindsFrom` is the time where the rules
 * ask: players then move along that path as they did on the shooter's screen.
 */
export function firstHit<T extends Target>(
  loop: Pick<Loop, "flight" | "placeAt">,
  rewindsFrom: number | undefined,
  shot: Shot,
  targets: readonly T[],
  radius: number,
): T | undefined {
  const { unseen, lag } = loop.flight(shot.id);
  const seconds = Math.min(unseen, shot.age);
  const stretches = rewindsFrom === undefined ? 1 : Math.min(Math.ceil(seconds / STEP - 0.01), MAX_STRETCHES) || 1;
  /** Where the shot was that long ago, seen from the target. */
  const apart = (target: T, ago: number): Point => {
    const seen =
      rewindsFrom !== undefined &&
      typeof target.id === "string" &&
      loop.placeAt(target.id, rewindsFrom - ago - lag, shot.owner);
    const { x, y } = { ...target, ...seen } as Point;
    return { x: shot.x - shot.vx * ago - x, y: shot.y - shot.vy * ago - y };
  };
  let from = targets.map((target) => apart(target, seconds));
  for (let left = stretches - 1; left >= 0; left--) {
    const to = targets.map((target) => apart(target, left * STEP));
    const shares = targets.map((target, i) =>
      entry(from[i] as Point, to[i] as Point, (target.r ?? radius) + (shot.r ?? 0)),
    );
    const first = shares.reduce((least, share) => Math.min(least, share), Infinity);
    if (first <= 1) return targets[shares.indexOf(first)];
    from = to;
  }
  return undefined;
}
