// React wants values that never change, and the same value for as long as nothing has.

/** What a selector is given: a room, or a `g` with its room. */
export interface Source {
  readonly me: object;
  readonly room?: unknown;
}

/** How deep in what a selector has built a `me` is looked for. */
const BUILT_DEPTH = 6;
/** Deeper than state can be, so that a selection with a cycle ends too. */
const MAX_DEPTH = 80;

const isData = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) ||
  (typeof value === "object" && !!value && [Object.prototype, null].includes(Object.getPrototypeOf(value)));

/** State is frozen and stays as it is. `me` is one object whose fields change, so it is copied, with whatever holds it. */
function still(value: unknown, source: Source, depth: number): unknown {
  const { me, room } = source;
  // Its `set` and `secret` are not enumerable.
  if (value === me) return Object.fromEntries(Object.getOwnPropertyNames(me).map((key) => [key, Reflect.get(me, key)]));
  if (!depth || value === source || value === room || !isData(value)) return value;
  const inner = (item: unknown) => still(item, source, depth - 1);
  if (Array.isArray(value)) return Object.isFrozen(value) && !value.includes(me) ? value : value.map(inner);
  return Object.isFrozen(value)
    ? value
    : Object.fromEntries(Object.entries(value).map(([key, item]) => [key, inner(item)]));
}

function isEqual(a: unknown, b: unknown, depth: number): boolean {
  if (Object.is(a, b)) return true;
  if (!depth || !isData(a) || !isData(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  const others = Object.keys(b);
  return (
    keys.length === others.length && keys.every((key, i) => key === others[i] && isEqual(a[key], b[key], depth - 1))
  );
}

/** `selected` as it is now, or `before` if that has the same contents. What the state shares is never walked. */
export function snapshot<T>(selected: T, source: Source, before: T | undefined): T {
  const now = still(selected, source, BUILT_DEPTH);
  return (isEqual(before, now, MAX_DEPTH) ? before : now) as T;
}
