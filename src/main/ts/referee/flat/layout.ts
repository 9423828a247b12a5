import type { Json, JsonObject } from "../../room/api.ts";
import { child, type Draft, freeze, INTERPOLATED, isNumber, isObject } from "../../room/state/json.ts";
import { fork, put } from "../../room/state/lineage.ts";
import { isPatch } from "../../room/state/merge.ts";

/** Every version copies all its numbers, and every send looks at them. */
const MAX_NUMBERS = 4096;
/** An object with more keys is quicker as a tree, which knows the few of them that a write has touched. */
const MAX_KEYS = 1024;
/** A still object of up to this many keys, beside one that changes, is likely a thing that may set off too. */
const THING_KEYS = 16;

/** One version of the state: the numbers of the objects that are changing. */
export type Numbers = readonly number[];

/** A number, by its index in `Numbers`, or an object with more `entries`. */
export interface Entry {
  readonly key: string;
  readonly index: number;
  readonly isInterpolated: boolean;
  readonly branch: Branch | undefined;
}

export interface Branch {
  readonly entries: readonly Entry[];
  /** For its other keys, which keep their values. */
  readonly origin: JsonObject;
}

/** Where a tree's changing numbers lie in a list. It serves for as long as nothing else of the tree changes. */
export class Layout {
  readonly root: Branch;
  /** In the order of their indexes. */
  readonly #numbers: readonly Entry[];

  private constructor(root: Branch, numbers: readonly Entry[]) {
    this.root = root;
    this.#numbers = numbers;
  }

  /** Of the objects in which those versions differ from `tree`. None if they differ in more than numbers. */
  static of(tree: JsonObject, versions: readonly Json[]): Layout | undefined {
    const numbers: Entry[] = [];
    const root = branchOf(tree, versions, numbers);
    return root && new Layout(root, numbers);
  }

  get size(): number {
    return this.#numbers.length;
  }

  numbersOf(tree: JsonObject, { entries } = this.root, numbers: number[] = []): Numbers {
    for (const { key, branch } of entries) {
      if (branch) this.numbersOf(tree[key] as JsonObject, branch, numbers);
      else numbers.push(tree[key] as number);
    }
    return numbers;
  }

  /** It shares all that it can with `like`, which is another version. */
  treeOf(numbers: Numbers, like = this.root.origin, { entries } = this.root): JsonObject {
    let draft: Draft | undefined;
    for (const { key, index, branch } of entries) {
      const old = like[key];
      const value = branch ? this.treeOf(numbers, old as JsonObject, branch) : numbers[index];
      if (value === old) continue;
      draft ??= fork(like);
      put(draft, key, value);
    }
    return draft ? freeze(draft) : like;
  }

  /** Undefined if the patch does more than change these numbers. `merge` then knows what it does, or what is wrong with it. */
  merge(numbers: Numbers, patch: unknown): Numbers | undefined {
    const draft = numbers.slice();
    if (!mergeInto(draft, this.root, patch)) return undefined;
    return draft.some((value, index) => value !== numbers[index]) ? draft : numbers;
  }

  hasMoved(before: Numbers, after: Numbers): boolean {
    return this.#numbers.some(({ index, isInterpolated }) => isInterpolated && before[index] !== after[index]);
  }
}

function branchOf(origin: JsonObject, versions: readonly (Json | undefined)[], numbers: Entry[]): Branch | undefined {
  const keys = Object.keys(origin);
  const hasSameKeys = (version: Json | undefined) => {
    const others = isObject(version) && Object.keys(version);
    return others && others.length === keys.length && others.every((key, place) => key === keys[place]);
  };
  if (keys.length > MAX_KEYS || !versions.every(hasSameKeys)) return undefined;
  const entries: Entry[] = [];
  for (const key of keys) {
    const value = origin[key];
    const others = versions.map((version) => child(version, key)).filter((other) => other !== value);
    if (isNumber(value) && others.every(isNumber) && numbers.length < MAX_NUMBERS) {
      const entry = { key, index: numbers.length, isInterpolated: INTERPOLATED.has(key), branch: undefined };
      numbers.push(entry);
      entries.push(entry);
    } else if (others.length) {
      const branch = isObject(value) && branchOf(value, others, numbers);
      if (!branch) return undefined;
      entries.push({ key, index: -1, isInterpolated: false, branch });
    } else if (versions.length && isObject(value) && Object.keys(value).length <= THING_KEYS) {
      entries.push({ key, index: -1, isInterpolated: false, branch: branchOf(value, [], numbers) });
    }
  }
  return { entries, origin };
}

function mergeInto(draft: number[], { entries, origin }: Branch, patch: unknown): boolean {
  if (!isPatch(patch)) return false;
  let next = 0;
  // Unlike a list of the keys, this loop reads the values without looking them up.
  for (const key in patch) {
    const value = patch[key];
    // biome-ignore lint/suspicious/noPrototypeBuiltins: the engine knows this form, and skips it.
    if (!Object.prototype.hasOwnProperty.call(patch, key)) return false;
    const place = entries[next]?.key === key ? next : entries.findIndex((entry) => entry.key === key);
    if (place < 0) {
      if (!changesNothing(value, child(origin, key))) return false;
      continue;
    }
    const { index, branch } = entries[place] as Entry;
    next = place + 1;
    if (branch ? !mergeInto(draft, branch, value) : !Number.isFinite(value)) return false;
    if (!branch) draft[index] = (value as number) + 0;
  }
  return true;
}

const changesNothing = (patch: unknown, old: Json | undefined): boolean =>
  patch === old ||
  (isPatch(patch) && isObject(old) && Object.keys(patch).every((key) => changesNothing(patch[key], child(old, key))));
