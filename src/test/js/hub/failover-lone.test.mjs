import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { WebSocket } from "ws";
import { until } from "../../../../tools/harness/clients.mjs";
import { countingMatch, everybodyLeaves } from "../../../../tools/harness/counting.mjs";
import { freePorts, startHub } from "../../../../tools/harness/hub.mjs";
import { listsShow } from "../support/clients.mjs";

test("a lone node brings its rooms back after SIGTERM, once, and after a crash tells their pages", async (t) => {
  const [port] = await freePorts(1);
  let hub = await startHub({ port });
  t.after(everybodyLeaves);
  t.after(() => hub.kill());
  const { url, data } = hub;
  const door = () => ({ hub: url, WebSocket });
  const stored = () => readdirSync(data).filter((name) => name.endsWith(".rooms"));
  const [match, doomed] = [await countingMatch([door, door]), await countingMatch([door, door])];
  await match.goesOn();

  await hub.stop();
  assert.equal(stored().length, 1);
  hub = await startHub({ port, data });

  assert.deepEqual(stored(), []);
  await Promise.all([match.goesOn(), doomed.goesOn()]);
  await listsShow([door], match.spec, [match.code]);
  await match.finish();

  await hub.kill();
  for (const room of doomed.rooms) doomed.lose(room);
  const pending = doomed.rooms[1].act("count", 0);
  hub = await startHub({ port, data });

  await until(() => doomed.rooms.every((room) => room.closed?.code === 4004));
  assert.equal((await pending).ok, false);
});
