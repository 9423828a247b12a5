/** Deeper than state can be, so that a selection with a cycle ends too. */
const MAX_DEPTH = 80;

const isData = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || (typeof value === "object" && !!value && Object.getPrototypeOf(value) === Object.prototype);

function isEqual(a: unknown, b: unknown, depth: number): boolean {
  if (Object.is(a, b)) return true;
  if (!depth || !isData(a) || !isData(b) || Array.isArray(a) !== Array.isArray(b)) return false;
  const keys = Object.keys(a);
  const others = Object.keys(b);
  return (
    keys.length === others.length && keys.every((key, i) => key === others[i] && isEqual(a[key], b[key], depth - 1))
  );
}

/** `before` if `now` has the same contents. The state shares what has not changed, so most of it is never walked. */
export const reuse = <T>(before: T | undefined, now: T): T => (isEqual(before, now, MAX_DEPTH) ? (before as T) : now);
