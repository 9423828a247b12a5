import assert from "node:assert/strict";
import { test } from "node:test";
import { loopbackNodes, startFleet } from "../../../../tools/harness/fleet.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { start, steer, until, usePages } from "../support/play.mjs";
import { star } from "../support/tag.mjs";

const site = usePages(async () => {
  const fleet = await startFleet(await loopbackNodes());
  await fleet.whole();
  return { ...fleet, stop: fleet.close };
});

test("Tag goes on through kill -9 of its node", async (t) => {
  const [doomed, survivor] = site.hub.nodes;
  const behindFront = { port: doomed.hub.port };
  const front = await startProxy(behindFront);
  t.after(() => front.close());
  const ann = await site.enter(`${front.url}/games/tag/`);
  const bob = await site.enter(`${survivor.hub.url}/games/tag/${new URL(ann.url()).search}`);
  await start(ann, bob);
  await until(ann, (id) => tickcli.room.shared.it === id, bob.id);
  await steer(ann, star, () => tickcli.room.shared.stars[tickcli.room.me.id] >= 1);
  await until(bob, (id) => tickcli.room.shared.stars[id] >= 1, ann.id);
  // A verdict waits for a checkpoint, so the star is kept even if the host comes back too late to bring it.
  await bob.evaluate(() => tickcli.room.act("keep"));
  const game = () => [tickcli.room.code, tickcli.room.match, tickcli.room.players.map((player) => player.id)];
  const before = await bob.evaluate(game);
  for (const page of [ann, bob]) await page.evaluate(() => tickcli.room.on("resume", () => (window.resumed = true)));

  behindFront.port = survivor.hub.port;
  await doomed.kill();

  for (const page of [ann, bob]) await until(page, () => window.resumed, null, 60_000);
  assert.deepEqual([await ann.evaluate(game), await bob.evaluate(game)], [before, before]);
  assert.ok((await bob.evaluate((id) => tickcli.room.shared.stars[id], ann.id)) >= 1);
  await steer(
    bob,
    () => tickcli.room.players[0],
    () => tickcli.room.shared.it !== tickcli.room.me.id,
  );
  await until(ann, () => tickcli.room.shared.it === tickcli.room.me.id);
});
