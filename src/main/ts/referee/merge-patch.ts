import type { Json, JsonObject } from "../room/api.ts";
import { child, type Draft, isObject } from "../room/state/json.ts";

/** The merge patch that turns one tree into the other. The two must share what has not changed. */
export function between(before: JsonObject, after: JsonObject): JsonObject {
  const patch: Draft = {};
  for (const key of Object.keys(before)) if (!Object.hasOwn(after, key)) patch[key] = null;
  for (const [key, now] of Object.entries<Json>(after)) {
    const old = child(before, key);
    if (now !== old) patch[key] = isObject(old) && isObject(now) ? between(old, now) : now;
  }
  return patch;
}
