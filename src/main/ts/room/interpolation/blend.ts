import type { Json, JsonObject } from "../api.ts";
import { type Fields, isAngle, spanOf, turnOf } from "../state/fields.ts";
import {
  child,
  type Draft,
  freeze,
  INTERPOLATED,
  isBranch,
  isList,
  isNumber,
  isObject,
  type Key,
  thaw,
} from "../state/json.ts";
import { keysOf, touchedKeys } from "../state/lineage.ts";
import { type Mask, maskAt } from "../state/mask.ts";
import { idOf, lineUp } from "./line-up.ts";

const QUATERNION = ["qx", "qy", "qz", "qw"];

/** The key under which `older` has what `newer` has at `key`. */
export function olderKey(older: JsonObject, newer: JsonObject, key: Key): Key | undefined {
  if (older === newer) return key;
  if (!isList(older) || !isList(newer)) return isList(older) === isList(newer) ? key : undefined;
  const id = idOf(newer[key]);
  return id !== undefined && id === idOf(older[key]) ? key : lineUp(older, newer)[+key];
}

/** A step of over half a declared range is a wrap round the board or a teleport, not a way that was travelled. */
export const isJump = (key: string, from: number, to: number, fields?: Fields): boolean =>
  Math.abs(to - from) > spanOf(fields?.[key]) / 2 && !isAngle(key);

/** The way from one value of a field to another: for an angle the short way round, and for a jump none. */
export function difference(key: string, from: number, to: number, fields?: Fields): number {
  if (!isAngle(key)) return isJump(key, from, to, fields) ? 0 : to - from;
  const turn = turnOf(fields?.[key]);
  return to - from - turn * Math.round((to - from) / turn);
}

function between(key: string, from: number, to: number, t: number, fields?: Fields): number {
  if (t >= 1 && isJump(key, from, to, fields)) return to;
  const drawn = from + t * difference(key, from, to, fields);
  // The way between two huge numbers can be infinite.
  return Number.isFinite(drawn) ? drawn : to;
}

function slerp(from: JsonObject, to: JsonObject, t: number): number[] | undefined {
  const a = QUATERNION.map((key) => from[key]);
  const b = QUATERNION.map((key) => to[key]);
  if (!a.every(isNumber) || !b.every(isNumber)) return undefined;
  const dot = a.reduce((sum, part, i) => sum + part * (b[i] as number), 0) / (Math.hypot(...a) * Math.hypot(...b));
  const arc = Math.acos(Math.abs(dot));
  const weight = (share: number) => (arc > 1e-4 ? Math.sin(share * arc) / Math.sin(arc) : share);
  return a.map((part, i) => part * weight(1 - t) + (b[i] as number) * weight(t) * (dot < 0 ? -1 : 1));
}

/**
 * The last of `nodes`, with its interpolated fields as they were `t` of the way from the first to the second.
 * Fields under `snap` keep their first value until `t` reaches 1. `fields` is given when the nodes are a player's.
 */
export function blend(nodes: readonly JsonObject[], t: number, snap?: Mask, fields?: Fields): JsonObject {
  const latest = nodes.at(-1) as JsonObject;
  if (nodes.every((node) => node === latest)) return latest;
  let draft: Draft | undefined;
  let turned: number[] | undefined;
  for (const key of keysOf(latest, touchedKeys(nodes[0], latest))) {
    const value = latest[key] as Json;
    const kind = isBranch(value) ? isBranch : isNumber(value) && INTERPOLATED.has(key) && isNumber;
    if (!kind || nodes.every((node) => node[key] === value)) continue;
    // The history of a value ends where it was last missing; something new waits at its first sample.
    const history: Json[] = [value];
    let at: Key | undefined = key;
    for (let i = nodes.length - 2; i >= 0; i--) {
      at = olderKey(nodes[i] as JsonObject, nodes[i + 1] as JsonObject, at);
      if (at === undefined) break;
      const older = child(nodes[i], at);
      if (!kind(older)) break;
      history.unshift(older);
    }
    const share = history.length === nodes.length ? t : 0;
    const jumps = maskAt(snap, key);
    let drawn: Json;
    if (isBranch(value)) drawn = blend(history as JsonObject[], share, jumps);
    else if (jumps === true || !share) drawn = history[share < 1 ? 0 : 1] as number;
    else {
      const part = QUATERNION.indexOf(key);
      if (part >= 0 && isObject(latest)) turned ??= slerp(nodes[0] as JsonObject, nodes[1] as JsonObject, share);
      drawn = turned?.[part] ?? between(key, history[0] as number, history[1] as number, share, fields);
    }
    if (drawn === value) continue;
    draft ??= thaw(latest);
    draft[key] = drawn;
  }
  return draft ? freeze(draft) : latest;
}
