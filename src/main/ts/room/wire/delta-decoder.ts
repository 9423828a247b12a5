import type { Json, JsonObject } from "../api.ts";
import { child, type Draft, EMPTY, freeze, isBranch, isList, isNumber, isObject, type Key } from "../state/json.ts";
import { fork, put } from "../state/lineage.ts";
import { type ByteReader, malformed, thousandths, unzigzag } from "./bytes.ts";
import { ITEMS, MAX_PATHS, MERGE, REMOVE, SET, SPLICE, TRACK } from "./patch-tags.ts";

interface Slot {
  readonly path: readonly Key[];
  last: number;
  step: number;
}

function readNumber(input: ByteReader, slot: Slot): number {
  const code = input.uint();
  if (!code) return input.float();
  slot.step += unzigzag(code - 1);
  slot.last += slot.step;
  return slot.last / 1000;
}

/** The reading end of one stream of deltas. It makes new objects only along the changed paths. */
export class DeltaDecoder {
  readonly #slots: Slot[] = [];
  #tree: JsonObject;

  constructor(tree = EMPTY) {
    this.#tree = tree;
  }

  decode(input: ByteReader): JsonObject {
    const changed: Slot[] = [];
    let patched = false;
    for (let first = -1, byte = 128; byte > 127; first += 7) {
      byte = input.byte();
      for (let bit = 0; bit < 7; bit++) {
        if (!(byte & (1 << bit))) continue;
        if (first + bit < 0) patched = true;
        else changed.push(this.#slots[first + bit] ?? malformed());
      }
    }
    if (changed.length) this.#applyNumbers(input, changed);
    if (patched) {
      const tree = this.#applyPatch(input, this.#tree, [], input.byte());
      this.#tree = isObject(tree) ? tree : malformed();
    }
    return this.#tree;
  }

  /** Each node on the way is copied once: only this delta's own copies are not yet frozen. */
  #applyNumbers(input: ByteReader, changed: readonly Slot[]): void {
    const root = fork(this.#tree);
    const copies = [root];
    for (const slot of changed) {
      const { path } = slot;
      const end = path.length - 1;
      let node = root;
      for (let depth = 0; depth < end; depth++) {
        const key = path[depth] as Key;
        const next = child(node, key);
        if (!isBranch(next)) malformed();
        if (!Object.isExtensible(next)) {
          const copy = fork(next);
          copies.push(copy);
          put(node, key, copy);
        }
        node = node[key] as Draft;
      }
      const key = path[end] as Key;
      put(node, key, isNumber(node[key]) ? readNumber(input, slot) : malformed());
    }
    for (const copy of copies) freeze(copy);
    this.#tree = root;
  }

  #applyPatch(input: ByteReader, old: Json | undefined, path: readonly Key[], tag: number): Json | undefined {
    if (tag === REMOVE) return undefined;
    if (tag === SET) return input.value(path.length);
    if (tag === TRACK) {
      const index = input.uint();
      const value = input.value();
      if (!isNumber(value) || index >= MAX_PATHS) malformed();
      this.#slots[index] = { path, last: thousandths(value) ?? 0, step: 0 };
      return value;
    }
    if (tag !== MERGE && !(tag === ITEMS && isList(old))) malformed();
    const count = input.uint();
    if (!count) return old === undefined ? EMPTY : old;
    let draft = fork(tag === ITEMS || isObject(old) ? (old as JsonObject) : EMPTY);
    for (let i = 0; i < count; i++) {
      const key = tag === ITEMS ? input.uint() : input.key();
      const inner = input.byte();
      if (inner === SPLICE && isList(draft)) {
        const end = (key as number) + input.uint();
        const added = input.value(path.length);
        if (!isList(added) || end > draft.length) malformed();
        draft = [...draft.slice(0, key as number), ...added, ...draft.slice(end)] as unknown as Draft;
        continue;
      }
      const before = child(draft, key);
      const after = this.#applyPatch(input, before, [...path, key], inner);
      if (tag === ITEMS && (before === undefined || after === undefined)) malformed();
      put(draft, key, after);
    }
    return freeze(draft);
  }
}
