import type { Json, JsonObject } from "../api.ts";
import { align } from "../state/align.ts";
import { child, isBranch, isIndex, isList, isNumber, isObject, type Key } from "../state/json.ts";
import { keysOf, touchedKeys } from "../state/lineage.ts";
import { type ByteWriter, thousandths, zigzag } from "./bytes.ts";
import { ITEMS, MAX_PATHS, MERGE, REMOVE, SET, SPLICE, TRACK } from "./patch-tags.ts";

const MAX_PATH_UNITS = 256;
const UNUSED_DELTAS = 40;

interface Slot {
  readonly index: number;
  last: number;
  step: number;
  value: number;
  usedIn: number;
}

/** Writes one patch. The bitmap comes first on the wire, so patches wait until the walk is over. */
type Edit = (out: ByteWriter) => void;

const remove: Edit = (out) => out.byte(REMOVE);

function group(tag: number, edits: readonly (readonly [Key, Edit])[]): Edit | undefined {
  if (!edits.length) return undefined;
  return (out) => {
    out.byte(tag).uint(edits.length);
    for (const [key, edit] of edits) edit(isNumber(key) ? out.uint(key) : out.string(key));
  };
}

function writeNumber(out: ByteWriter, slot: Slot): void {
  const count = thousandths(slot.value);
  if (count === undefined) {
    out.byte(0).float(slot.value);
    return;
  }
  const step = count - slot.last;
  out.uint(zigzag(step - slot.step) + 1);
  slot.step = step;
  slot.last = count;
}

/** One stream of deltas, with its table of numbered paths. */
export class DeltaEncoder {
  readonly #tracks: boolean;
  readonly #slots = new Map<string, Slot>();
  readonly #taken: boolean[] = [];
  #changed: Slot[] = [];
  #lowestFree = 0;
  #count = 0;
  #splices: boolean | undefined;

  constructor(tracks = true) {
    this.#tracks = tracks;
  }

  /** Without `before` the whole of `after` is set. */
  encode(out: ByteWriter, before: JsonObject | undefined, after: JsonObject): void {
    this.#splices = out.splices;
    this.#count++;
    this.#freeUnused();
    this.#changed = [];
    const edit = this.#diff(before, after, "", 0);
    const changed = this.#changed.sort((a, b) => a.index - b.index);
    const bitmap = [edit ? 1 : 0];
    for (const { index } of changed) {
      const byte = Math.floor((index + 1) / 7);
      bitmap[byte] = (bitmap[byte] ?? 0) | (1 << ((index + 1) % 7));
    }
    for (let i = 0; i < bitmap.length; i++) out.byte((bitmap[i] ?? 0) | (i < bitmap.length - 1 ? 128 : 0));
    for (const slot of changed) writeNumber(out, slot);
    edit?.(out);
  }

  #freeUnused(): void {
    for (const [path, slot] of this.#slots) {
      if (this.#count - slot.usedIn <= UNUSED_DELTAS) continue;
      this.#slots.delete(path);
      this.#taken[slot.index] = false;
      this.#lowestFree = 0;
    }
  }

  #diff(before: Json | undefined, after: Json, path: string, units: number): Edit | undefined {
    if (before === after) return undefined;
    if (isObject(before) && isObject(after)) return this.#diffObject(before, after, path, units);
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
            after[index] !== before[place] &&
            this.#diff(before[place], after[index] as Json, `${path}/${place}`, units);
          if (edit) edits.push([place, edit]);
        });
        return group(ITEMS, [...edits, ...cuts]);
      }
    }
    if (this.#tracks && isNumber(before) && isNumber(after) && units <= MAX_PATH_UNITS) {
      const slot = this.#slots.get(path);
      if (slot) {
        slot.value = after;
        slot.usedIn = this.#count;
        this.#changed.push(slot);
        return undefined;
      }
      if (this.#slots.size < MAX_PATHS) return this.#track(path, after);
    }
    return (out) => out.byte(SET).value(after);
  }

  /** A reader puts new keys last, so a key that has lost its place is removed and set again. */
  #diffObject(before: JsonObject, after: JsonObject, path: string, units: number): Edit | undefined {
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
      const edit = this.#diff(old, after[key] as Json, `${path}/${key.length}:${key}`, units + key.length);
      if (edit) edits.push([key, edit]);
    }
    if (kept < oldKeys.length) for (const key of oldKeys) if (!Object.hasOwn(after, key)) edits.push([key, remove]);
    return group(MERGE, edits);
  }

  #track(path: string, value: number): Edit {
    while (this.#taken[this.#lowestFree]) this.#lowestFree++;
    const slot = {
      index: this.#lowestFree,
      last: thousandths(value) ?? 0,
      step: 0,
      value,
      usedIn: this.#count,
    };
    this.#taken[slot.index] = true;
    this.#slots.set(path, slot);
    return (out) => out.byte(TRACK).uint(slot.index).value(value);
  }
}
