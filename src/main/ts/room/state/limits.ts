// What the hub allows, checked here first so that a game gets an error instead of a closed socket.
import type { Json } from "../api.ts";
import { align } from "./align.ts";
import { child, isList, isNumber, isObject } from "./json.ts";
import { keysOf, touchedKeys } from "./lineage.ts";
import { toUtf8, wellFormed } from "./text.ts";

export const KB = 1024;
export const MAX_NESTING = 32;
export const STATE_BYTES = 512 * KB;
export const PROFILE_BYTES = 64 * KB;
export const NOTES_BYTES = 256 * KB;
export const ACTION_BYTES = 16 * KB;
export const EFFECT_BYTES = 2 * KB;
export const INPUT_BYTES = 512;
export const KEPT_INPUTS = 256;
export const NAME_CHARACTERS = 24;
export const MAX_PLAYERS = 64;
export const MAX_DROP_IN_PLAYERS = 256;
export const MAX_OPEN_WORLD_PLAYERS = 1000;
export const MAX_PLAYER_FIELDS = 32;
export const THINGS_PER_PLAYER = 256;
export const UNANSWERED_ACTIONS = 1000;
export const UNANSWERED_ACTION_BYTES = 256 * KB;
/** How long after its end a shot can still reach the rules. */
export const SHOT_KEPT_MS = 500;
export const SEAT_HOLD_MS = 30_000;
export const HIDDEN_SEAT_HOLD_MS = 300_000;
/** The latest time that a new room's clock may start at. */
export const LATEST_CLOCK_MS = 1e10;

export const jsonSize = (value: Json): number =>
  isNumber(value) ? `${value}`.length : toUtf8(JSON.stringify(value)).length;

/** As in -0.0000012345678901234567. */
export const LONGEST_NUMBER = 25;

/**
 * How many more bytes of JSON `after` takes. Branches that both trees share are not visited.
 * `atMost` gives a bound instead, which spares turning every changed number, or all of a changed list, into text.
 */
export function growth(before: Json, after: Json, atMost = false): number {
  if (before === after) return 0;
  if (atMost && isNumber(after)) return LONGEST_NUMBER;
  if (atMost && isList(before) && isList(after)) {
    return align(before, after).reduce(
      (bytes, place, i) =>
        bytes + (place < 0 ? 1 + jsonSize(after[i] as Json) : growth(before[place] as Json, after[i] as Json, atMost)),
      0,
    );
  }
  if (!isObject(before) || !isObject(after)) return jsonSize(after) - jsonSize(before);
  const touched = touchedKeys(before, after);
  const newKeys = keysOf(after, touched);
  const entrySize = (key: string, value: Json) => jsonSize(key) + ":,".length + jsonSize(value);
  let bytes = 0;
  for (const key of newKeys) {
    const old = child(before, key);
    bytes += old === undefined ? entrySize(key, after[key] as Json) : growth(old, after[key] as Json, atMost);
  }
  if (atMost) return bytes;
  const oldKeys = keysOf(before, touched);
  for (const key of oldKeys) if (!Object.hasOwn(after, key)) bytes -= entrySize(key, before[key] as Json);
  // An object's first key brings no comma.
  return touched ? bytes : bytes + +!newKeys.length - +!oldKeys.length;
}

export function checkSize(what: string, bytes: number, limit: number): number {
  if (bytes > limit) throw new RangeError(`${what} would take ${bytes} bytes as JSON; the limit is ${limit / KB} KB.`);
  return bytes;
}

/** The size of a tree that is written again and again. It is measured only when its bound passes the limit. */
export interface Tally {
  /** What its last version takes at most. */
  readonly bound: number;
  /** Throws if `tree`, the next version, passes the limit. */
  next(tree: Json, what: string, limit: number): Tally;
}

/** `measured` took `bytes`. */
export const tally = (measured: Json, bytes: number, last = measured, bound = bytes): Tally => ({
  bound,
  next(tree, what, limit) {
    const next = bound + growth(last, tree, true);
    if (next <= limit) return tally(measured, bytes, tree, next);
    return tally(tree, checkSize(what, bytes + growth(measured, tree), limit));
  },
});

/** The name of an action, an effect, a kind of thing or a game. */
export function checkName(what: string, name: unknown): string {
  if (typeof name === "string" && name && name.length <= 64) return wellFormed(name);
  throw new TypeError(`${what} must be text of 1 to 64 characters.`);
}
