import { clamp } from "../common/clamp.ts";

export type Spot = readonly [number, number];
/** The lowest and the highest corner. */
export type Area = readonly [low: Spot, high: Spot];

const TURN = 2 * Math.PI;
const DIRECTIONS = 24;
/** Trying every player of a tight crowd would stall the page. */
const MOST_ANCHORS = 64;
/** An area this many times as long as it is wide is a strip, such as the ground in a side view. */
const STRIP = 10;

const around = ([x, y]: Spot, angle: number, distance: number): Spot => [
  x + Math.cos(angle) * distance,
  y + Math.sin(angle) * distance,
];
const apart = (a: Spot, b: Spot) => Math.hypot(a[0] - b[0], a[1] - b[1]);

const sides = ([low, high]: Area): Spot => [high[0] - low[0], high[1] - low[1]];

/** The shorter side, or the length of an area that is only a line. */
export const breadth = (area: Area) => Math.min(...sides(area)) || Math.max(...sides(area));

/**
 * Place `index` of `count` on a ring round the middle, with neighbours at least `gap` apart where the area allows.
 * Along a strip too narrow for that ring they stand in a row.
 */
export function onRing(area: Area, gap: number, index: number, count: number): Spot {
  const [low, high] = area;
  const wanted = Math.max(gap, gap / (2 * Math.sin(Math.PI / Math.max(count, 2))));
  const middle: Spot = [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];
  const [across, down] = sides(area);
  const [short, long] = [Math.min(across, down), Math.max(across, down)];
  const radius = Math.min(wanted, 0.45 * short);
  if (radius === wanted || long <= STRIP * short) return around(middle, Math.PI + (TURN * index) / count, radius);
  const offset = (Math.max(index, 0) - (count - 1) / 2) * Math.min(gap, long / count);
  return across > down ? [middle[0] + offset, middle[1]] : [middle[0], middle[1] + offset];
}

/** A place `gap` from one of `others`, and no nearer than that to the rest where there is room. */
export function nearOthers([low, high]: Area, gap: number, others: readonly Spot[], random: () => number): Spot {
  const first = Math.floor(random() * others.length);
  const turn = random() * TURN;
  let best = { spot: low, fault: Infinity };
  for (const anchor of [...others.slice(first), ...others.slice(0, first)].slice(0, MOST_ANCHORS)) {
    for (let index = 0; index < DIRECTIONS; index++) {
      const [x, y] = around(anchor, turn + (TURN * index) / DIRECTIONS, gap);
      const spot: Spot = [clamp(x, low[0], high[0]), clamp(y, low[1], high[1])];
      const fault = Math.abs(gap - Math.min(...others.map((other) => apart(spot, other))));
      if (fault <= gap * 1e-9) return spot;
      if (fault < best.fault) best = { spot, fault };
    }
  }
  return best.spot;
}
