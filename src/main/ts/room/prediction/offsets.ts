// How far one tree's interpolated fields are from another's, as a sparse tree of numbers.
import type { Json, JsonObject } from "../api.ts";
import { difference, olderKey } from "../interpolation/blend.ts";
import type { Fields } from "../state/fields.ts";
import { child, type Draft, freeze, INTERPOLATED, isBranch, isNumber, thaw } from "../state/json.ts";
import { type Mask, maskAt } from "../state/mask.ts";

export type Offsets = Json | undefined;

/**
 * What `shift` adds to `{shared, players}` in `to` to give `from`. Nothing under `snap` has one, nor has an object whose
 * `id` is another. `note` hears of every other value that differs, interpolated or not.
 */
export function offsetsOf(
  from: JsonObject,
  to: JsonObject,
  fields: Fields,
  snap: Mask | undefined,
  note?: (path: string, size: number) => void,
): Offsets {
  const walk = (old: Offsets, value: Offsets, key: string, path: string, jumps: Mask | undefined): Offsets => {
    if (old === value || old === undefined || jumps === true) return undefined;
    if (!isBranch(old) || !isBranch(value)) {
      const ofPlayer = path.startsWith(".players");
      const way = isNumber(old) && isNumber(value) && difference(key, value, old, ofPlayer ? fields : undefined);
      note?.(path.slice(1), way === false ? 1 : Math.abs(way));
      return (INTERPOLATED.has(key) && way) || undefined;
    }
    if (old.id !== value.id) return undefined;
    let found: Draft | undefined;
    for (const name of Object.keys(value)) {
      const before = child(old, olderKey(old, value, name) ?? "");
      const offset = walk(before, value[name], name, `${path}.${name}`, maskAt(jumps, name));
      if (!offset) continue;
      found ??= {};
      found[name] = offset;
    }
    return found;
  };
  return walk(from, to, "", "", snap);
}

/** `tree` with a share of the offsets added. */
export function shift<T extends Offsets>(tree: T, offsets: Offsets, share: number): T {
  if (isNumber(tree) && isNumber(offsets)) return (tree + offsets * share) as T;
  if (!share || !isBranch(tree) || !isBranch(offsets)) return tree;
  const draft = thaw(tree);
  for (const key of Object.keys(offsets)) {
    if (Object.hasOwn(tree, key)) draft[key] = shift(tree[key] as Json, offsets[key], share);
  }
  return freeze(draft) as T;
}
