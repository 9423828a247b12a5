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

/** Undoes `between`. Unlike in a game's patch, an empty object takes the place of any other kind of value. */
export function applied(before: Json | undefined, patch: Json): Json {
  if (!isObject(patch)) return patch;
  const after: Draft = isObject(before) ? { ...before } : {};
  for (const [key, value] of Object.entries<Json>(patch)) {
    if (value === null) delete after[key];
    else after[key] = applied(child(after, key), value);
  }
  return after;
}
