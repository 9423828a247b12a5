import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { tickcli } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";

/** Longer than visitors are led to a new room without the help of the list. */
const LIST_IDLE_MS = 5200;

test("an idle drop-in room leaves the list, and visitors are still led to it", { timeout: 180_000 }, async (t) => {
  const hub = await startHub({ args: ["--list-idle-ms", LIST_IDLE_MS] });
  const spec = { namespace: "world", dropIn: true };
  const [first, visitor] = [0, 1].map(() => tickcli.create({ hub: hub.url, WebSocket, spec }));
  t.after(() => {
    for (const client of [first, visitor]) client.room?.leave();
    return hub.kill();
  });
  const { code } = await first.join();
  await sleep(LIST_IDLE_MS);
  while ((await first.rooms()).length) await sleep(1100);
  assert.equal((await visitor.join()).code, code);
});
