import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { CUTTABLE, frames, leave, start, steer, until, usePages } from "../support/play.mjs";

const site = usePages(startHub);

/** Just beyond the next gate. */
const onward = () => road((crossed + 1.15) / GATES);

/** Puts the car just over each of these gates in turn, where driving would only take time. */
async function hop(page, from, to) {
  for (let gate = from; gate <= to; gate++) {
    await page.evaluate((gate) => {
      [vx, vy] = [0, 0];
      tickcli.room.me.set(road((gate + 0.1) / GATES), { snap: true });
    }, gate);
    await until(page, (gate) => crossed >= gate, gate);
  }
}

test("Rally waits for its countdown, takes a pause and a latecomer, and ends on the line after the host has left", async () => {
  const host = await site.enter(`${site.hub.url}/games/rally/`);
  const driver = await site.enter(host.url(), { initScript: CUTTABLE });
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
  await leave(host);
  await until(driver, () => tickcli.room.isHost && tickcli.room.players.length === 1);
  await host.close();

  // The only car has strayed far from its next gate, and a latecomer is still behind it.
  await driver.evaluate(() => tickcli.room.me.set(road(3 / GATES), { snap: true }));
  const latecomer = await site.enter(driver.url());
  assert.equal(await until(latecomer, () => tickcli.room.shared.gates[tickcli.room.me.id]), 3);
  assert.ok(await latecomer.evaluate(() => distance(tickcli.room.me, road(3 / GATES)) < 300));
  const order = await latecomer.evaluate(() => standings(tickcli.room).map(({ id }) => id));
  assert.deepEqual(order, [driver.id, latecomer.id]);

  // A boost is so short that it can fall between two polls.
  await latecomer.evaluate(() => {
    tickcli.room.on("frame", () => {
      window.sawBoost ||= tickcli.room.players[0].boosting;
    });
  });
  await driver.keyboard.press("Space");
  await until(latecomer, () => window.sawBoost);

  // One whole lap is driven.
  await steer(driver, onward, () => crossed >= 16);
  await hop(driver, 17, 35);
  await driver.evaluate(() => tickcli.room.me.set({ x: road(0).x - 5, y: road(0).y }));
  await frames(driver, 4);
  assert.equal(await driver.evaluate(() => crossed), 35);
  await steer(driver, onward, () => tickcli.room.phase === "over");
  assert.ok(await driver.evaluate(() => tickcli.room.me.x > road(0).x));
  assert.deepEqual(await until(latecomer, () => tickcli.room.result), { winner: driver.id });
});
