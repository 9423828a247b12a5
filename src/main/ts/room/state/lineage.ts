// Remembers which keys each copy of a wide object changed. Listing all its keys would cost nearly as much as the copy.
import type { Json, JsonObject } from "../api.ts";
import { type Draft, isList, type Key, thaw } from "./json.ts";

const WIDE = 128;

/** One change of a key. It holds no object, so old trees are freed. */
interface Version {
  readonly parent?: Version;
  readonly key?: string;
  /** The key came or went. */
  readonly reshapes?: boolean;
  /** A lineage has fewer changes than its first object had keys. That bounds it, and none of its objects is empty. */
  readonly left: number;
}

const versions = new WeakMap<object, Version | undefined>();

/** A copy that is written to with `put` alone. */
export function fork(node: JsonObject): Draft {
  const version = versions.get(node);
  if (!version) return thaw(node);
  const draft: Draft = {};
  // At this width a spread takes nearly twice as long.
  for (const key of Object.keys(node)) draft[key] = node[key] as Json;
  versions.set(draft, version);
  return draft;
}

/** Without a value it removes the key. */
export function put(draft: Draft, key: Key, value: Json | undefined): void {
  const parent = versions.get(draft);
  if (parent) {
    const reshapes = value === undefined || !Object.hasOwn(draft, key);
    const left = parent.left - 1;
    versions.set(draft, left ? { parent, key: key as string, reshapes, left } : undefined);
  }
  if (value === undefined) delete draft[key];
  else draft[key] = value;
}

/**
 * The keys in which two objects may differ: first those that both have, then those that came or went, in that order.
 * Undefined if that is not known, or if a key may have changed its place.
 */
export function touchedKeys(before: Json | undefined, after: JsonObject): string[] | undefined {
  let newer = versions.get(after);
  let older = newer && versions.get(before as object);
  if (!older) return;
  const touched = new Set<string>();
  const reshaped = new Set<string>();
  while (older !== newer) {
    const isOlder = (older as Version).left < (newer as Version).left;
    const { parent, key, reshapes } = (isOlder ? older : newer) as Required<Version>;
    if (!parent || (reshapes && (isOlder || reshaped.has(key)))) return;
    (reshapes ? reshaped : touched).add(key);
    if (isOlder) older = parent;
    else newer = parent;
  }
  return [...[...touched].filter((key) => !reshaped.has(key)), ...[...reshaped].reverse()];
}

/** Those of the `touched` keys that `node` has, or else all its keys. A wide object's lineage starts here. */
export function keysOf(node: JsonObject, touched: readonly string[] | undefined): string[] {
  if (touched) return touched.filter((key) => Object.hasOwn(node, key));
  const keys = Object.keys(node);
  if (keys.length > WIDE && !isList(node) && !versions.get(node)) versions.set(node, { left: keys.length });
  return keys;
}
