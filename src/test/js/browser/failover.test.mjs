import assert from "node:assert/strict";
import { test } from "node:test";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { loopbackNodes, startFleet } from "../../../../tools/harness/fleet.mjs";
import { gamesFolder, refereeProcesses } from "../../../../tools/harness/games.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { labFiles } from "../support/lab.mjs";
import { bystanders, start, steer, until, usePages } from "../support/play.mjs";
import { assertRefereed } from "../support/refereed.mjs";
import { drawLots, star } from "../support/tag.mjs";
import { guidePage } from "../support/whole-games.mjs";

const OK = { ok: true };
const count = (page) => page.evaluate(() => tickcli.room.act("count"));

const site = usePages(async () => {
  const folder = gamesFolder({ ...labFiles("lab"), "lab/index.html": guidePage });
  const fleet = await startFleet((await loopbackNodes()).map(({ args }) => ({ args: [...args, "--games", folder] })));
  await fleet.whole();
  return { ...fleet, stop: fleet.close };
});

test("Tag, which a page hosts, and a refereed game go on through kill -9 of their node", async (t) => {
  const [doomed, survivor] = site.hub.nodes;
  const behindFront = { port: doomed.hub.port };
  const front = await startProxy(behindFront);
  t.after(() => front.close());
  async function matchOf(name, idlers = 0) {
    const first = await site.enter(`${front.url}/games/${name}/`);
    const second = await site.enter(`${survivor.hub.url}/games/${name}/${new URL(first.url()).search}`);
    if (idlers) await bystanders(t, survivor.hub, first, idlers);
    await start(first, second);
    return [first, second];
  }
  const [ann, bob] = await matchOf("tag", 2);
  await drawLots(ann, bob);
  await steer(ann, star, () => tickcli.room.shared.stars[tickcli.room.me.id] >= 1);
  await until(bob, (id) => tickcli.room.shared.stars[id] >= 1, ann.id);
  // A verdict waits for a checkpoint, so the star is kept even if the host comes back too late to bring it.
  await bob.evaluate(() => tickcli.room.act("keep"));
  const refereed = await matchOf("lab");
  for (const page of refereed) assert.deepEqual(await count(page), OK);
  assert.equal(refereeProcesses(doomed.hub, "lab").length, 1);
  const pages = [ann, bob, ...refereed];
  const game = () => [tickcli.room.code, tickcli.room.match, tickcli.room.players.map((player) => player.id)];
  const games = () => Promise.all(pages.map((page) => page.evaluate(game)));
  const before = await games();
  for (const page of pages) await page.evaluate(() => tickcli.room.on("resume", () => (window.resumed = true)));

  behindFront.port = survivor.hub.port;
  await doomed.kill();
  const madeMeanwhile = refereed.map(count);

  for (const page of pages) await until(page, () => window.resumed, null, 60_000);
  assert.deepEqual(await games(), before);
  assert.deepEqual(await Promise.all(madeMeanwhile), [OK, OK]);
  assert.deepEqual(await count(refereed[0]), OK);
  for (const page of refereed) await becomes(() => page.evaluate(() => tickcli.room.shared.count), 5);
  await assertRefereed({ output: site.hub.logs }, ...refereed);

  assert.ok((await bob.evaluate((id) => tickcli.room.shared.stars[id], ann.id)) >= 1);
  await steer(
    bob,
    () => tickcli.room.players[0],
    () => tickcli.room.shared.it === tickcli.room.players[0].id,
  );
  await until(ann, () => tickcli.room.shared.it === tickcli.room.me.id);
});
