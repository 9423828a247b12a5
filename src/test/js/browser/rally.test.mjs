import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { bystanders, CUTTABLE, expose, frames, leave, start, steer, until, usePages } from "../support/play.mjs";

const site = usePages(startHub);

const gates = () => tickcli.room.shared.gates[tickcli.room.me.id];
/** Just beyond the next gate. */
const onward = () => road((passed(tickcli.room, tickcli.room.me) + 1.15) / GATES);

/** Puts the car just over each of these gates in turn, where driving would only take time. */
async function hop(page, from, to) {
  for (let gate = from; gate <= to; gate++) {
    await page.evaluate((gate) => tickcli.room.me.set(road((gate + 0.1) / GATES), { snap: true }), gate);
    await frames(page, 3);
  }
}

test("Rally waits for its countdown, takes a pause and a latecomer, and ends on the line after the host has left", async (t) => {
  const host = await site.enter(`${site.hub.url}/games/rally/`);
  const driver = await site.enter(host.url(), { initScript: CUTTABLE });
  const parked = await bystanders(t, site.hub, host, 3);
  await expose(driver, "./track.js");
  await driver.keyboard.down("ArrowRight");
  await start(host, driver);
  const moved = await driver.evaluate(async () => {
    const { room } = tickcli;
    const grid = room.me.x;
    while (room.me.x === grid) await new Promise(requestAnimationFrame);
    return room.now - room.startsAt;
  });
  assert.ok(moved >= 0, `moved ${-moved} s early`);
  await driver.keyboard.up("ArrowRight");

  // Gates that are passed while no answer comes all count.
  await driver.evaluate("window.cut = true; socket.close()");
  await hop(driver, 1, 4);
  await driver.evaluate("window.cut = false");
  await until(host, (id) => tickcli.room.shared.gates[id] === 4, driver.id);
  for (const room of parked) for (const gate of [1, 2, 3, 4]) await room.act("gate", gate);
  await leave(host);
  await until(driver, () => tickcli.room.isHost && tickcli.room.players.length === 4);
  await host.close();

  // The only car on the road has strayed far from its next gate, and a latecomer is still behind it.
  await driver.evaluate(() => tickcli.room.me.set(road(3 / GATES), { snap: true }));
  const latecomer = await site.enter(driver.url());
  await expose(latecomer, "./track.js");
  assert.equal(await until(latecomer, gates), 3);
  assert.ok(await latecomer.evaluate(() => distance(tickcli.room.me, road(3 / GATES)) < 300));
  const order = await latecomer.evaluate(() => standings(tickcli.room).map(({ id }) => id));
  assert.deepEqual([order[0], order.at(-1)], [driver.id, latecomer.id]);

  // A boost is so short that it can fall between two polls.
  await latecomer.evaluate(() => {
    tickcli.room.on("frame", () => {
      window.sawBoost ||= tickcli.room.players[0].boosting;
    });
  });
  await driver.keyboard.press("Space");
  await until(latecomer, () => window.sawBoost);

  // One whole lap is driven.
  await steer(driver, onward, () => passed(tickcli.room, tickcli.room.me) >= 16);
  await hop(driver, 17, 35);
  // Standing still, just short of the line.
  await until(driver, () => {
    const before = window.lastX;
    window.lastX = tickcli.room.me.x;
    return Math.abs(lastX - before) < 0.1;
  });
  await driver.evaluate(() => tickcli.room.me.set({ x: road(0).x - 5, y: road(0).y }));
  await frames(driver, 4);
  assert.equal(await driver.evaluate(gates), 35);
  await steer(driver, onward, () => tickcli.room.phase === "over");
  assert.ok(await driver.evaluate(() => tickcli.room.me.x > road(0).x));
  assert.deepEqual(await until(latecomer, () => tickcli.room.result), { winner: driver.id });
});
