import type { Json, JsonObject } from "../api.ts";
import { isAngle, TURN } from "../state/fields.ts";
import { child, type Draft, freeze, INTERPOLATED, isBranch, isList, isNumber, isObject, thaw } from "../state/json.ts";
import { type Mask, maskAt } from "../state/mask.ts";

const QUATERNION = ["qx", "qy", "qz", "qw"];

const itemsById = new WeakMap<object, Map<Json | undefined, Json>>();

/** What `item`, at `key` of `latest`, was in the older node. */
function counterpart(older: JsonObject, latest: JsonObject, key: string, item: Json): Json | undefined {
  if (isList(older) !== isList(latest)) return undefined;
  if (!isList(older)) return child(older, key);
  const id = child(item, "id");
  if (id === undefined || id === null) return older.length === latest.length ? older[key] : undefined;
  if (child(older[key], "id") === id) return older[key];
  if (!itemsById.has(older)) itemsById.set(older, new Map(older.map((each) => [child(each, "id"), each])));
  return itemsById.get(older)?.get(id);
}

/** The difference between two values of a field; for an angle, the short way round. */
export function difference(key: string, from: number, to: number): number {
  return to - from - (isAngle(key) ? TURN * Math.round((to - from) / TURN) : 0);
}

function between(key: string, from: number, to: number, t: number): number {
  const drawn = from + t * difference(key, from, to);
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
 * Fields under `snap` keep their first value until `t` reaches 1.
 */
export function blend(nodes: readonly JsonObject[], t: number, snap?: Mask): JsonObject {
  const latest = nodes.at(-1) as JsonObject;
  if (nodes.every((node) => node === latest)) return latest;
  let draft: Draft | undefined;
  let turned: number[] | undefined;
  for (const key of Object.keys(latest)) {
    const value = latest[key] as Json;
    const kind = isBranch(value) ? isBranch : isNumber(value) && INTERPOLATED.has(key) && isNumber;
    if (!kind || nodes.every((node) => node[key] === value)) continue;
    // The history of a value ends where it was last missing; something new waits at its first sample.
    const history: Json[] = [];
    for (let i = nodes.length - 1; i >= 0; i--) {
      const older = nodes[i] === latest ? value : counterpart(nodes[i] as JsonObject, latest, key, value);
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
      drawn = turned?.[part] ?? between(key, history[0] as number, history[1] as number, share);
    }
    if (drawn === value) continue;
    draft ??= thaw(latest);
    draft[key] = drawn;
  }
  return draft ? freeze(draft) : latest;
}
