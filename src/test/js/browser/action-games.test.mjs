// The examples with `move`, each played to its end by touch, on a delayed link.
import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import {
  bystanders,
  CUTTABLE,
  expose,
  fingersOn,
  frames,
  inRoom,
  pointOf,
  READABLE,
  start,
  steer,
  until,
  usePages,
} from "../support/play.mjs";
import { assertRefereed } from "../support/refereed.mjs";

const site = usePages(startHub);

/** Red has a keyboard. Blue has a phone, and a round trip of 60 ms. Each has an idle mate. */
async function redAndBlue(t, game, measures) {
  const proxy = await startProxy(site.hub, { delay: 30 });
  t.after(() => proxy.close());
  const red = await site.enter(`${site.hub.url}/games/${game}/`, { initScript: READABLE });
  const blue = await site.enter(red.url().replace(site.hub.url, proxy.url), { screen: "phone" });
  await bystanders(t, site.hub, red, 2);
  for (const page of [red, blue]) await expose(page, measures);
  await start(red, blue);
  await assertRefereed(site.hub, red, blue);
  return [red, blue];
}

test("Kickoff is won by touch, on a pitch that is turned for a phone, and its goals buy a look", async (t) => {
  const [red, blue] = await redAndBlue(t, "kickoff", "./pitch.js");
  await red.keyboard.down("ArrowUp");
  const touch = await fingersOn(blue);
  const [thumb, finger] = [blue.locator(".pad"), blue.getByRole("button", { name: "Kick" })];
  await until(red, () => tickcli.room.me.y < 100);
  // Straight up the screen is towards the red goal.
  await touch({ thumb: await pointOf(thumb, 0, -0.9), finger: await pointOf(finger) });
  await until(red, () => tickcli.room.shared.score[1] === 1);
  await until(red, () => tickcli.room.shared.ball.x === W / 2 && !tickcli.room.shared.goal);

  assert.deepEqual(await until(red, () => tickcli.room.result, null, 90_000), { team: 1, text: "3–0" });
  await blue.locator(".result", { hasText: /^Team 2 wins!3–0$/ }).waitFor();
  await blue.getByText("Wins against people").waitFor();

  await blue.getByRole("button", { name: "Shop" }).tap();
  await until(blue, () => document.querySelector(".shop").getBoundingClientRect().bottom < innerHeight - 80);
  const shop = blue.getByRole("region", { name: "Shop" });
  await shop.locator("output", { hasText: "3 coins" }).waitFor();
  await shop.getByRole("button", { name: "Panda 3 coins" }).tap();
  await shop.getByRole("button", { name: "Panda Worn", pressed: true }).waitFor();
  await shop.getByRole("button", { name: "Star 1 coin", disabled: true }).waitFor();
  await start(red, blue);
  await until(red, () => written.has("🐼"));
});

test("with no hub, Kickoff runs its rules, its bots and its shop in the page", async () => {
  const initScript = `${CUTTABLE} window.cut = true;`;
  const page = await site.open(`${site.hub.url}/games/kickoff/`, { initScript, locale: "es" });
  await inRoom(page);
  await page.evaluate(() => tickcli.room.earn(tickcli.room.me.id, { coins: 2 }));
  await page.getByRole("button", { name: "Estrella 1 moneda" }).click();
  await page.getByRole("button", { name: "Estrella En uso" }).waitFor();
  await page.reload();
  await page.getByRole("region", { name: "Tienda" }).getByText("1 moneda").waitFor();
  await page.evaluate(() => tickcli.room.start());
  await until(page, () => tickcli.room.me.sign === "⭐");
  await page.keyboard.down("ArrowRight");
  await expose(page, "./pitch.js");
  await until(page, () => tickcli.room.local && tickcli.room.me.x > W / 2);
  await page.keyboard.up("ArrowRight");
  await until(page, () => Math.hypot(tickcli.room.shared.ball.vx, tickcli.room.shared.ball.vy) > 300);
});

test("Skirmish is won by touch, and every shot at arm's length counts", async (t) => {
  const [red, blue] = await redAndBlue(t, "skirmish", "./arena.js");
  const touch = await fingersOn(blue);
  const pad = blue.locator(".pad");
  const fire = await pointOf(blue.getByRole("button", { name: "Fire" }));
  await touch({ thumb: await pointOf(pad, -0.8) });
  await until(blue, () => tickcli.room.me.x < 1150);
  // Blue creeps onto the hill, and back if the thumb came too late to stop there.
  for (let side = 1, legs = 0; side && legs < 5; legs++) {
    await touch({ thumb: await pointOf(pad, -0.25 * side) });
    await until(blue, (side) => side * (tickcli.room.me.x - HILL.x) < 90, side);
    await touch({});
    await frames(blue, 2);
    const off = await blue.evaluate(() => tickcli.room.me.x - HILL.x);
    side = Math.abs(off) < 120 ? 0 : Math.sign(off);
  }
  await until(red, () => tickcli.room.shared.score[1] > 0);

  const toBlue = () => tickcli.room.players[1];
  await steer(red, toBlue, () => distance(...tickcli.room.players) < 40);
  await until(blue, () => distance(...tickcli.room.eased().players) < 60);
  await expose(blue, "./gun.js");
  for (const health of [2, 1, 0]) {
    await until(blue, (at) => tickcli.room.now > at + RELOAD, await blue.evaluate(() => tickcli.room.now));
    await touch({ finger: fire });
    await touch({});
    await until(red, (health) => tickcli.room.me.health <= health, health);
  }

  // Red walks into the fire again and again, and never shoots back.
  await touch({ finger: fire });
  await steer(red, toBlue, () => tickcli.room.phase === "over");
  const { team, text } = await red.evaluate(() => tickcli.room.result);
  assert.deepEqual([team, /^3\d–0$/.test(text)], [1, true], text);
  await blue.locator(".result", { hasText: new RegExp(`^Team 2 wins!${text}$`) }).waitFor();
  await blue.getByText("People knocked out").waitFor();
});
