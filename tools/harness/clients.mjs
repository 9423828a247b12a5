// The built room.js in Node, and the few words that tests and load tests of it share.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { target } from "./hub.mjs";

const DEADLINE_MS = 30_000;
export const SCRIPT = join(target, "classes/webroot/room.js");

export { sleep };
export const tickcli = createRequire(import.meta.url)(SCRIPT);

export async function until(condition, deadline = DEADLINE_MS) {
  const end = performance.now() + deadline;
  while (!(await condition())) {
    assert.ok(performance.now() < end, `never true: ${condition}`);
    await sleep(10);
  }
}

/** Waits until `read()` deeply equals `expected`, and shows the difference if it never does. */
export const becomes = (read, expected) =>
  until(async () => isDeepStrictEqual(await read(), expected)).catch(async () =>
    assert.deepEqual(await read(), expected),
  );

/** The first room starts a match, and all of them hear of it. */
export async function startMatch(...rooms) {
  await rooms[0].start();
  await until(() => rooms.every((room) => room.match === rooms[0].match));
}

/** Makes each room, when it hosts, count accepted actions in `shared.count`. */
export function countActions(...rooms) {
  for (const room of rooms) room.onAction = () => room.shared.set({ count: (room.shared.count ?? 0) + 1 });
}
