import type { Json, JsonObject } from "../api.ts";
import { align } from "../state/align.ts";
import { child, isBranch, isIndex, isList, isNumber, isObject, type Key } from "../state/json.ts";
import { keysOf, touchedKeys } from "../state/lineage.ts";
import { type ByteWriter, thousandths, zigzag } from "./bytes.ts";
import { ITEMS, MAX_PATHS, MERGE, REMOVE, SET, SPLICE, TRACK } from "./patch-tags.ts";
import { Place } from "./place.ts";

const MAX_PATH_UNITS = 256;
const UNUSED_DELTAS = 40;

/** Writes one patch. The bitmap comes first on the wire, so patches wait until the walk is over. */
export type Edit = (out: ByteWriter) => void;

const remove: Edit = (out) => out.byte(REMOVE);

export function group(tag: number, edits: readonly (readonly [Key, Edit])[]): Edit | undefined {
  if (!edits.length) return undefined;
  return (out) => {
    out.byte(tag).uint(edits.length);
    for (const [key, edit] of edits) edit(isNumber(key) ? out.uint(key) : out.string(key));
  };
}

/** One stream of deltas, with its table of numbered paths. */
export class DeltaEncoder {
  readonly #tracks: boolean;
  readonly places = new Place();
  /** The tracked numbers, by index: in lists, which are quicker to go through than objects. */
  readonly #owners: (Place | undefined)[] = [];
  readonly #lasts: number[] = [];
  readonly #steps: number[] = [];
  readonly #values: number[] = [];
  /** The delta that last changed it. Half more for the one that only began to track it. */
  readonly #usedIn: number[] = [];
  #lowestFree = 0;
  #count = 0;
  #splices: boolean | undefined;

  constructor(tracks = true) {
    this.#tracks = tracks;
  }

  /** Without `before` the whole of `after` is set. */
  encode(out: ByteWriter, before: JsonObject | undefined, after: JsonObject): void {
    this.write(out, (root) => this.diff(before, after, root, 0));
  }

  /** Writes the delta that `compare` finds with `diff`. */
  write(out: ByteWriter, compare: (root: Place) => Edit | undefined): void {
    this.#splices = out.splices;
    this.#count++;
    this.#usedIn.forEach((usedIn, index) => {
      if (this.#count - usedIn <= UNUSED_DELTAS) return;
      this.#owners[index] = undefined;
      this.#lowestFree = 0;
    });
    const edit = compare(this.places.beginWalk());
    let bits = edit ? 1 : 0;
    let first = -1;
    this.#usedIn.forEach((usedIn, index) => {
      if (usedIn !== this.#count) return;
      for (; index >= first + 7; first += 7, bits = 0) out.byte(bits | 128);
      bits |= 1 << (index - first);
    });
    out.byte(bits);
    this.#usedIn.forEach((usedIn, index) => {
      if (usedIn !== this.#count) return;
      const value = this.#values[index] as number;
      const count = thousandths(value);
      if (count === undefined) out.byte(0).float(value);
      else {
        const step = count - (this.#lasts[index] as number);
        out.uint(zigzag(step - (this.#steps[index] as number)) + 1);
        this.#steps[index] = step;
        this.#lasts[index] = count;
      }
    });
    edit?.(out);
  }

  /** `units` is the length of the keys on the way here. */
  diff(before: Json | undefined, after: Json, here: Place, units: number): Edit | undefined {
    if (before === after) return undefined;
    if (isObject(before) && isObject(after)) return this.#diffObject(before, after, here, units);
    if (isList(before) && isList(after)) {
      const places = align(before, after);
      // Numbers and texts that are mostly new are shorter as a whole list, or as tracked numbers.
      const shared = after.filter((item, index) => isBranch(item) || item === before[places[index] as number]);
      const splices = this.#splices && 2 * shared.length > after.length;
      if (splices || before.length === after.length) {
        const edits: [Key, Edit][] = [];
        const cuts: [Key, Edit][] = [];
        let from = 0;
        let to = 0;
        // Items go by the indexes that they had, in paths too. One more place stands for the end.
        [...(splices ? places : after.keys()), before.length].forEach((place, index) => {
          if (place < 0) return;
          const removed = place - from;
          if (removed || index > to) {
            const added = after.slice(to, index);
            cuts.unshift([from, (out) => out.byte(SPLICE).uint(removed).value(added)]);
          }
          from = place + 1;
          to = index + 1;
          const edit =
            after[index] !== before[place] && this.diff(before[place], after[index] as Json, here.at(place), units);
          if (edit) edits.push([place, edit]);
        });
        return group(ITEMS, [...edits, ...cuts]);
      }
    }
    if (this.#tracks && isNumber(before) && isNumber(after) && units <= MAX_PATH_UNITS) {
      if (this.#owners[here.slot] === here) {
        this.#values[here.slot] = after;
        this.#usedIn[here.slot] = this.#count;
        return undefined;
      }
      while (this.#owners[this.#lowestFree]) this.#lowestFree++;
      if (this.#lowestFree < MAX_PATHS) return this.#track(here, after);
    }
    return (out) => out.byte(SET).value(after);
  }

  /** A reader puts new keys last, so a key that has lost its place is removed and set again. */
  #diffObject(before: JsonObject, after: JsonObject, here: Place, units: number): Edit | undefined {
    const edits: [Key, Edit][] = [];
    const touched = touchedKeys(before, after);
    const oldKeys = keysOf(before, touched);
    /** Only old keys from this position on can stay where they are. */
    let next = 0;
    let kept = 0;
    for (const key of keysOf(after, touched)) {
      let old = oldKeys[next] === key ? before[key] : child(before, key);
      if (old !== undefined) kept++;
      if (oldKeys[next] === key) next++;
      else if (!isIndex(key)) {
        const position = oldKeys.indexOf(key, next);
        next = position < 0 ? oldKeys.length : position + 1;
        if (position < 0 && old !== undefined) {
          edits.push([key, remove]);
          old = undefined;
        }
      }
      if (old === after[key]) continue;
      const edit = this.diff(old, after[key] as Json, here.at(key), units + key.length);
      if (edit) edits.push([key, edit]);
    }
    if (kept < oldKeys.length) for (const key of oldKeys) if (!Object.hasOwn(after, key)) edits.push([key, remove]);
    return group(MERGE, edits);
  }

  #track(here: Place, value: number): Edit {
    const index = this.#lowestFree;
    here.slot = index;
    this.#owners[index] = here;
    this.#lasts[index] = thousandths(value) ?? 0;
    this.#steps[index] = 0;
    this.#usedIn[index] = this.#count + 0.5;
    this.#values[index] = value;
    return (out) => out.byte(TRACK).uint(index).value(value);
  }
}
