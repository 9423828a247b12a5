// Works out which item of a list was which in the sample before.
import type { Json } from "../api.ts";
import { child, isBranch, isNumber, thousandths } from "../state/json.ts";

type List = readonly Json[];

interface Print {
  /** An item's texts and places, at any depth. */
  readonly point: number[];
  /** A hash of the point, rounded as its writer may have done. An item keeps it while it spins or counts down. */
  spot: number;
  /** A hash of all its texts and numbers. */
  whole: number;
  parts: number;
}

/** How many places either way an item that has moved is looked for. */
const REACH = 4;
/** It has to be this many times nearer to one older item than to any other. */
const CLEARLY = 4;

const lineUps = new WeakMap<List, readonly [List, readonly (number | undefined)[]]>();
const prints = new WeakMap<object, Print>();

function addTo(print: Print, value: Json | undefined, key: string): Print {
  const isText = typeof value === "string";
  if (isBranch(value)) for (const name of Object.keys(value).sort()) addTo(print, value[name], name);
  else if (isText || isNumber(value)) {
    const part = isText ? [...value].reduce((sum, c) => (sum * 31 + c.charCodeAt(0)) % 9973, 0) : value;
    // No sum of sines equals another, so different items all but never share a hash.
    print.whole += part * Math.sin(++print.parts);
    if (isText || key === "x" || key === "y" || key === "z")
      print.spot += thousandths(part) * Math.sin(print.point.push(part));
  }
  return print;
}

function printOf(item: Json | undefined): Print {
  const print = prints.get(item as object) ?? addTo({ point: [], spot: 0, whole: 0, parts: 0 }, item, "");
  if (isBranch(item)) prints.set(item, print);
  return print;
}

const distance = (a: number[], b: number[]) => a.reduce((sum, part, i) => sum + Math.abs(part - (b[i] ?? 0)), 0);

export const idOf = (item: Json | undefined): Json | undefined => child(item, "id") ?? undefined;

/** The same for items with the same id, and for equal ones without. */
const nameOf = (item: Json | undefined) => idOf(item) ?? printOf(item).whole;

function match(older: List, newer: List): (number | undefined)[] {
  const sameLength = older.length === newer.length;
  const stays = newer.map((item, i) => i in older && (item === older[i] || nameOf(item) === nameOf(older[i])));
  const free = new Set([...older.keys()].filter((i) => !stays[i]));
  const named = new Map([...free].map((i) => [nameOf(older[i]), i]));
  const found = newer.map((item, i) => (stays[i] ? i : named.get(nameOf(item))));
  for (const i of found) free.delete(i as number);
  const changed = [...newer.keys()].filter((i) => found[i] === undefined && idOf(newer[i]) === undefined);
  const spot = (item: Json | undefined) => printOf(item).spot;
  const spots = new Set(changed.length ? [...free].map((i) => spot(older[i])) : []);
  const shifted =
    !sameLength ||
    found.some((from, i) => (from ?? i) !== i) ||
    changed.some((i) => spots.has(spot(newer[i])) && spot(newer[i]) !== spot(older[i]));
  for (const i of changed) found[i] = shifted ? nearest(i) : i;
  return found;

  function nearest(index: number): number | undefined {
    const { point } = printOf(newer[index]);
    const around: [number, number][] = [];
    for (let i = index - REACH; i <= index + REACH; i++)
      if (i in older) around.push([distance(point, printOf(older[i]).point), i]);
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
