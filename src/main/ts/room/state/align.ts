// Works out which items of a list outlast a change. Alignment.java searches in the same order.
import type { Json } from "../api.ts";
import { child, INTERPOLATED, isBranch, isList, isNumber, type Key } from "./json.ts";
import { keysOf, touchedKeys } from "./lineage.ts";

/** A place in each list, just past an item that was changed, removed or added; then the edit before. */
type Edit = readonly [number, number, Edit?];

/**
 * For each item of `after`, its index in `before`, or -1 if it is new; nothing unless both are lists. Indexes rise, with as few edits as can be.
 * The search gives up after about √length edits, and the items before the common end are then paired in order.
 */
export function align(
  before: unknown,
  after: unknown,
  same: (old: unknown, item: unknown) => boolean = Object.is,
): number[] {
  if (!isList(before) || !isList(after)) return [];
  let n = before.length;
  let m = after.length;
  let work = 8 * n + 256;
  let last: Edit | undefined = [0, 0];
  const places: number[] = Array(m).fill(-1);
  const queue = [last];
  /** How far the search has come in `before`, for each shift between the lists. */
  const reached: number[] = [];
  while (n && m && same(before[n - 1], after[m - 1])) places[--m] = --n;
  for (const edit of queue) {
    let [i, j] = edit;
    if (work < 0 || i <= (reached[m + i - j] as number)) continue;
    for (; i < n && j < m && same(before[i], after[j]); i++, j++) work--;
    reached[m + i - j] = i;
    work -= 12;
    if (i < n && j < m) queue.push([i + 1, j + 1, edit], [i + 1, j, edit], [i, j + 1, edit]);
    else {
      last = edit;
      break;
    }
  }
  for (; last; last = last[2]) {
    for (let [i, j] = last; i < n && j < m; i++, j++) places[j] = i;
    [n, m] = last;
  }
  return places;
}

/** Whether an interpolated field that both trees have differs between them. */
export function hasMoved(before: Json | undefined, after: Json | undefined, key: Key = ""): boolean {
  if (before === after) return false;
  if (isNumber(before) && isNumber(after)) return INTERPOLATED.has(key);
  const places = align(before, after);
  return (
    isBranch(before) &&
    isBranch(after) &&
    keysOf(after, touchedKeys(before, after)).some((name) =>
      hasMoved(child(before, places[+name] ?? name), after[name], name),
    )
  );
}
