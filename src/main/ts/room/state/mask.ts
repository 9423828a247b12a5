import { child, type Draft, INTERPOLATED, isObject } from "./json.ts";
import { isPatch } from "./merge.ts";

/** Which interpolated fields jump: `true` for all below here. */
export type Mask = true | { readonly [key: string]: Mask };

export const maskAt = (mask: Mask | undefined, key: string): Mask | undefined =>
  mask === true || (child(mask, key) as Mask | undefined);

/** The mask that covers the interpolated fields which a patch writes. */
export function maskOf(patch: unknown): Mask {
  if (!isPatch(patch)) return true;
  const written = Object.entries(patch).filter(
    ([key, value]) => value !== undefined && (INTERPOLATED.has(key) || (value && typeof value === "object")),
  );
  return Object.fromEntries(written.map(([key, value]) => [key, maskOf(value)]));
}

export function unite(a: Mask | undefined, b: Mask | undefined): Mask | undefined {
  if (!isObject(a) || !isObject(b)) return a === true || (b ?? a);
  const both: Draft = { ...a };
  for (const key of Object.keys(b)) both[key] = unite(maskAt(a, key), b[key]) as Mask;
  return both as Mask;
}
