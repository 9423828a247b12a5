// Turns what a game passes in into frozen trees. Whatever is equal to what was there keeps its identity.
import type { Json, JsonObject, Replacement } from "../api.ts";
import { align } from "./align.ts";
import { child, type Draft, EMPTY, freeze, isBranch, isList, isNumber, isObject, type Key } from "./json.ts";
import { MAX_NESTING } from "./limits.ts";
import { fork, put } from "./lineage.ts";
import { isWatchful } from "./read-only.ts";
import { wellFormed } from "./text.ts";

const REPLACES = Symbol.for("roomhub.replace");

type Input = Readonly<Record<string | symbol, unknown>>;
/** The name of the tree, then the keys down to the value at hand. */
type Path = Key[];
/**
 * In `state`, and in an `item` of a list that keeps its length, the keys that stay keep their places: another order
 * would have to be sent, values and all. An `exact` copy has the order that it was given. Only `state` drops nulls.
 */
type Mode = "state" | "item" | "exact";

export const replace = <T>(value: T) => ({ [REPLACES]: value }) as unknown as Replacement<T>;

/** Also true of another realm's objects, whose `Object.prototype` is not ours. */
function isPlain(value: unknown): value is Input {
  if (!isObject(value)) return false;
  const prototype = Object.getPrototypeOf(value);
  return !prototype || !Object.getPrototypeOf(prototype) || isWatchful(prototype);
}

export const isPatch = (value: unknown): value is Input => isPlain(value) && !(REPLACES in value);

function refuse(path: Path, why: string): never {
  const where = path.reduce((text, key) => (isNumber(key) ? `${text}[${key}]` : `${text}.${key}`));
  // V8 keeps ten frames, which would end in this file. The author's line comes after them.
  const engine = Error as { stackTraceLimit?: number };
  const { stackTraceLimit } = engine;
  engine.stackTraceLimit = Infinity;
  const error = new TypeError(`${where} ${why}.`);
  engine.stackTraceLimit = stackTraceLimit;
  throw error;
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

/** Whether all of `old` is in `input`, as in a game's own copy of it, or in a stroke that has grown. */
const isIn = (old: unknown, input: unknown): boolean =>
  old === input || (isBranch(old) && isBranch(input) && Object.keys(old).every((key) => isIn(old[key], input[key])));

function adoptList(old: readonly Json[], input: readonly unknown[], path: Path, mode: Mode): Json {
  checkNesting(path);
  const sameLength = old.length === input.length;
  const list = align(old, input, isIn).map((place, index) => {
    path.push(index);
    const copy = adopt(old[place], input[index], path, sameLength && mode !== "exact" ? "item" : "exact");
    path.pop();
    return copy;
  });
  return freeze(sameLength && list.every((item, i) => item === old[i]) ? old : list);
}

function adoptObject(old: Json | undefined, input: Input, path: Path, mode: Mode): Json {
  const object: Draft = {};
  eachEntry(input, path, (key, value) => {
    const copy = adopt(child(old, key), value, path, mode);
    if (copy !== null || mode !== "state") object[key] = copy;
  });
  if (!isObject(old)) return freeze(object);
  const oldKeys = Object.keys(old);
  const keys = Object.keys(object);
  const inOrder = oldKeys.every((key, i) => key === keys[i]);
  if (!inOrder && mode === "exact") return freeze(object);
  if (oldKeys.length === keys.length && keys.every((key) => object[key] === old[key])) return old;
  if (inOrder) return freeze(object);
  const placed: Draft = {};
  for (const key of oldKeys) if (Object.hasOwn(object, key)) placed[key] = null;
  return freeze(Object.assign(placed, object));
}

function adopt(old: Json | undefined, input: unknown, path: Path, mode: Mode): Json {
  if (input === undefined || input === null) return null;
  if (input === old) return old as Json;
  if (typeof input === "boolean") return input;
  if (typeof input === "string") return wellFormed(input);
  if (Number.isFinite(input)) return (input as number) + 0; // -0 + 0 is 0
  if (isList(input)) return adoptList(isList(old) ? old : [], input, path, mode);
  if (isPatch(input)) return adoptObject(old, input, path, mode);
  if (isPlain(input)) return adopt(old, input[REPLACES], path, mode);
  const what = isNumber(input) ? input : `a ${isBranch(input) ? input.constructor?.name : typeof input}`;
  return refuse(path, `is ${what}, which is not JSON`);
}

function mergeAt(old: Json | undefined, patch: unknown, path: Path): Json {
  if (!isPatch(patch)) return adopt(old, patch, path, "state");
  const base = isObject(old) ? old : EMPTY;
  let draft: Draft | undefined;
  let empty = true;
  eachEntry(patch, path, (key, value) => {
    empty = false;
    const before = child(base, key);
    const after = mergeAt(before, value, path);
    if (after === (before ?? null)) return;
    draft ??= fork(base);
    put(draft, key, after ?? undefined);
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

/** The patch that adds the amounts to a profile's numbers. */
export const raised = (profile: JsonObject, amounts: Readonly<Record<string, number>>): JsonObject =>
  Object.fromEntries(
    Object.entries(amounts).map(([key, amount]) => {
      const had = child(profile, key) ?? 0;
      return isNumber(had) && isNumber(amount) && amount >= 0
        ? [key, had + amount]
        : refuse(["profile", key], "has to be a number, and to rise");
    }),
  );

export const mergeProfile = (tree: JsonObject, patch: unknown): JsonObject => merge(tree, patch, "profile");

/** A frozen copy with its nulls kept, sharing what is equal with `old`. */
export const copyOf = (input: unknown, name: string, old?: Json): Json => adopt(old, input, [name], "exact");
