// Turns what a game passes in into frozen trees. Whatever is equal to what was there keeps its identity.
import type { Json, JsonObject, Replacement } from "../api.ts";
import { child, type Draft, EMPTY, freeze, isBranch, isList, isObject, type Key } from "./json.ts";
import { MAX_NESTING } from "./limits.ts";
import { wellFormed } from "./text.ts";

const REPLACES = Symbol.for("roomhub.replace");

type Input = Readonly<Record<string | symbol, unknown>>;
/** The name of the tree, then the keys down to the value at hand. */
type Path = Key[];

export const replace = <T>(value: T) => ({ [REPLACES]: value }) as unknown as Replacement<T>;

/** Also true of another realm's objects, whose `Object.prototype` is not ours. */
function isPlain(value: unknown): value is Input {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return !prototype || !Object.getPrototypeOf(prototype);
}

export const isPatch = (value: unknown): value is Input => isPlain(value) && !(REPLACES in value);

function refuse(path: Path, why: string): never {
  const where = path.reduce((text, key) => (typeof key === "number" ? `${text}[${key}]` : `${text}.${key}`));
  throw new TypeError(`${where} ${why}.`);
}

function checkNesting(path: Path): void {
  if (path.length > MAX_NESTING) refuse(path, `contains itself, or passes the nesting limit of ${MAX_NESTING}`);
}

function eachEntry(input: Input, path: Path, visit: (key: string, value: unknown) => void): void {
  checkNesting(path);
  for (const key of Object.keys(input)) {
    const value = input[key];
    path.push(key);
    if (key === "__proto__") refuse(path, "is not allowed as a key");
    if (value !== undefined) visit(wellFormed(key), value);
    path.pop();
  }
}

function adoptList(old: Json | undefined, input: readonly unknown[], path: Path): Json {
  checkNesting(path);
  const list = Array.from(input, (item, index) => {
    path.push(index);
    const copy = adopt(child(old, index), item, path, true);
    path.pop();
    return copy;
  });
  return isList(old) && old.length === list.length && list.every((item, i) => item === old[i]) ? old : freeze(list);
}

function adoptObject(old: Json | undefined, input: Input, path: Path, keepNulls: boolean): Json {
  const object: Draft = {};
  eachEntry(input, path, (key, value) => {
    const copy = adopt(child(old, key), value, path, keepNulls);
    if (copy !== null || keepNulls) object[key] = copy;
  });
  const keys = Object.keys(object);
  const same = isObject(old) && Object.keys(old).length === keys.length && keys.every((k) => object[k] === old[k]);
  return same ? old : freeze(object);
}

function adopt(old: Json | undefined, input: unknown, path: Path, keepNulls: boolean): Json {
  if (input === undefined || input === null) return null;
  if (input === old) return old as Json;
  if (typeof input === "boolean") return input;
  if (typeof input === "string") return wellFormed(input);
  if (Number.isFinite(input)) return (input as number) + 0; // -0 + 0 is 0
  if (isList(input)) return adoptList(old, input, path);
  if (isPatch(input)) return adoptObject(old, input, path, keepNulls);
  if (isPlain(input)) return adopt(old, input[REPLACES], path, keepNulls);
  const what = typeof input === "number" ? input : `a ${isBranch(input) ? input.constructor?.name : typeof input}`;
  return refuse(path, `is ${what}, which is not JSON`);
}

function mergeAt(old: Json | undefined, patch: unknown, path: Path): Json {
  if (!isPatch(patch)) return adopt(old, patch, path, false);
  const base = isObject(old) ? old : EMPTY;
  let draft: Draft | undefined;
  let empty = true;
  eachEntry(patch, path, (key, value) => {
    empty = false;
    const before = child(base, key);
    const after = mergeAt(before, value, path);
    if (after === (before ?? null)) return;
    draft ??= { ...base };
    if (after === null) delete draft[key];
    else draft[key] = after;
  });
  if (draft) return freeze(draft);
  return empty ? (old ?? base) : base;
}

/** `tree` with `patch` merged in. Throws, naming the path under `name`, on what is not JSON. */
export function merge(tree: JsonObject, patch: unknown, name: string): JsonObject {
  const merged = mergeAt(tree, patch, [name]);
  if (!isPlain(patch) || !isObject(merged)) refuse([name], "takes an object as its patch");
  return merged;
}

/** A frozen copy with its nulls kept, sharing what is equal with `old`. */
export const copyOf = (input: unknown, name: string, old?: Json): Json => adopt(old, input, [name], true);
