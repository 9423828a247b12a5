import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { bystanders, CUTTABLE, expose, inRoom, start, steer, until, usePages } from "../support/play.mjs";
import { assertRefereed } from "../support/refereed.mjs";

const site = usePages(startHub);

/** Just beyond the next gate. */
const onward = () => road((tickcli.room.me.gate + 0.15) / GATES);

test("Rally waits for its countdown, takes a reload and a latecomer, and puts a delayed guest's best lap on the card", async (t) => {
  const proxy = await startProxy(site.hub, { delay: 40 });
  t.after(() => proxy.close());
  const driver = await site.enter(`${proxy.url}/games/rally/`);
  await bystanders(t, site.hub, driver, 3);
  await expose(driver, "./track.js");
  await driver.keyboard.down("ArrowRight");
  await start(driver);
  await assertRefereed(site.hub, driver);
  const moved = await driver.evaluate(async () => {
    const { room } = tickcli;
    const grid = room.me.x;
    while (room.me.x === grid) await new Promise(requestAnimationFrame);
    return room.now - room.startsAt;
  });
  assert.ok(moved >= 0, `moved ${-moved} s early`);
  await driver.keyboard.up("ArrowRight");

  // The lap's clock runs on through a reload.
  await steer(driver, onward, () => tickcli.room.me.gate >= 4);
  const lapFrom = await driver.evaluate(() => tickcli.room.me.lapFrom);
  await driver.reload();
  await inRoom(driver);
  await expose(driver, "./track.js");
  assert.equal(await until(driver, () => tickcli.room.me.lapFrom), lapFrom);

  const latecomer = await site.enter(driver.url().replace(proxy.url, site.hub.url));
  await until(latecomer, () => tickcli.room.me.x);
  assert.equal(await latecomer.evaluate(() => tickcli.room.me.gate), 0);
  await driver.keyboard.press("Space");
  await until(latecomer, () => tickcli.room.players[0].reload > 0);
  await latecomer.close();

  await steer(driver, onward, () => tickcli.room.phase === "over");
  const { result, best } = await driver.evaluate(() => ({ result: tickcli.room.result, best: tickcli.room.me.best }));
  assert.deepEqual(result, { winner: driver.id });
  const { me } = await driver.evaluate(() => tickcli.board("lap", { spec: { namespace: "rally" } }));
  assert.deepEqual([me.rank, me.value], [1, best]);
  await driver.getByText("Best lap, in seconds").waitFor();
});

test("with no hub, Rally drives its cars and its bots in the page", async () => {
  const page = await site.open(`${site.hub.url}/games/rally/`, { initScript: `${CUTTABLE} window.cut = true;` });
  await inRoom(page);
  await expose(page, "./track.js");
  await start(page);
  await steer(page, onward, () => tickcli.room.local && tickcli.room.players.every(({ gate }) => gate >= 2));
});
