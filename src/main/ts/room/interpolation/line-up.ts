// Works out which item of a list was which in the sample before.
import type { Json } from "../api.ts";
import { child, isBranch, isNumber, thousandths } from "../state/json.ts";

type List = readonly Json[];

/** How many places either way an item that has moved is looked for. */
const REACH = 4;
/** It has to be this many times nearer to one older item than to any other. */
const CLEARLY = 4;

const lineUps = new WeakMap<List, readonly [List, readonly (number | undefined)[]]>();
const prints = new WeakMap<object, number>();

/** An item as a point: its texts and places at any depth, and with `whole` its other numbers too. */
function pointOf(item: Json | undefined, whole?: boolean, key = "", point: number[] = []): number[] {
  if (isBranch(item)) for (const name of Object.keys(item).sort()) pointOf(item[name], whole, name, point);
  else if (typeof item === "string") point.push([...item].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 9973, 0));
  else if (isNumber(item) && (whole || key === "x" || key === "y" || key === "z")) point.push(item);
  return point;
}

/** No sum of these weights equals another, so different points all but never share a hash. */
const hash = (point: number[]) => point.reduce((sum, part, i) => sum + part * Math.sin(i + 1), 0);

const distance = (a: number[], b: number[]) => a.reduce((sum, part, i) => sum + Math.abs(part - (b[i] ?? 0)), 0);

export const idOf = (item: Json | undefined): Json | undefined => child(item, "id") ?? undefined;

/** The same for items with the same id, and for equal ones without. */
function nameOf(item: Json | undefined): Json | undefined {
  if (!isBranch(item) || idOf(item) !== undefined) return idOf(item);
  if (!prints.has(item)) prints.set(item, hash(pointOf(item, true)));
  return prints.get(item);
}

function match(older: List, newer: List): (number | undefined)[] {
  const sameLength = older.length === newer.length;
  const stays = newer.map((item, i) => i in older && (item === older[i] || nameOf(item) === nameOf(older[i])));
  const free = new Set([...older.keys()].filter((i) => !stays[i]));
  const named = new Map([...free].map((i) => [nameOf(older[i]), i]));
  const found = newer.map((item, i) => (stays[i] ? i : named.get(nameOf(item))));
  for (const i of found) free.delete(i as number);
  const changed = [...newer.keys()].filter((i) => found[i] === undefined && idOf(newer[i]) === undefined);
  // An item may spin or count down where it stands, and its writer may have rounded it.
  const spot = (item: Json | undefined) => hash(pointOf(item).map(thousandths));
  const spots = new Map(changed.length ? [...free].map((i) => [spot(older[i]), i]) : []);
  const shifted =
    !sameLength ||
    found.some((from, i) => (from ?? i) !== i) ||
    changed.some((i) => spots.has(spot(newer[i])) && spot(newer[i]) !== spot(older[i]));
  for (const i of changed) found[i] = shifted ? nearest(i) : i;
  return found;

  function nearest(index: number): number | undefined {
    const point = pointOf(newer[index]);
    const around: [number, number][] = [];
    for (let i = index - REACH; i <= index + REACH; i++)
      if (i in older) around.push([distance(point, pointOf(older[i])), i]);
    const [[least = 0, from = -1] = [], [next = 0] = []] = around.sort(([a], [b]) => a - b);
    return (least * CLEARLY < next || (sameLength && from === index)) && free.delete(from) ? from : undefined;
  }
}

/** For each item of `newer`, its index in `older`. None where it is new, or there is no telling. */
export function lineUp(older: List, newer: List): readonly (number | undefined)[] {
  let known = lineUps.get(newer);
  if (known?.[0] !== older) {
    known = [older, match(older, newer)];
    lineUps.set(newer, known);
  }
  return known[1];
}
