import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { fingersOn, frames, hide, pointOf, start, steer, until, usePages } from "../support/play.mjs";

const site = usePages(startHub);

test("Skirmish is won by touch, moving and firing at once, through a host move", async () => {
  const red = await site.enter(`${site.hub.url}/games/skirmish/`);
  const blue = await site.enter(red.url(), { screen: "phone" });
  await start(red, blue);
  assert.equal(await blue.evaluate(() => tickcli.room.me.team), 1);

  const touch = await fingersOn(blue);
  const pad = blue.locator(".pad");
  const [left, middle] = [await pointOf(pad, -0.8), await pointOf(pad)];
  const fire = await pointOf(blue.getByRole("button", { name: "Fire" }));
  await touch({ thumb: left, finger: fire });
  await until(red, (id) => tickcli.room.things.some((shot) => shot.owner === id), blue.id);
  await until(blue, () => tickcli.room.me.x < 1150);
  // Blue creeps onto the hill, and back if the thumb came too late to stop there.
  for (let side = 1, legs = 0; side && legs < 5; legs++) {
    await touch({ thumb: await pointOf(pad, -0.25 * side), finger: fire });
    await until(blue, (side) => side * (tickcli.room.me.x - HILL.x) < 90, side);
    await touch({ thumb: middle, finger: fire });
    await frames(blue, 2);
    const off = await blue.evaluate(() => tickcli.room.me.x - HILL.x);
    side = Math.abs(off) < 120 ? 0 : Math.sign(off);
  }
  await until(red, () => tickcli.room.shared.score[1] > 0);

  await hide(red);
  await until(blue, () => tickcli.room.isHost);
  await hide(red, false);
  // Red walks into the fire again and again, and never shoots back.
  const knockedOut = until(red, () => tickcli.room.shared.fighters[tickcli.room.me.id].health === 0);
  await steer(
    red,
    // Red stops short, since a shot can pass through someone at arm's length between two steps.
    () => (distance(...tickcli.room.players) < 80 ? tickcli.room.me : tickcli.room.players[1]),
    () => tickcli.room.phase === "over",
  );
  await knockedOut;
  assert.deepEqual(await red.evaluate(() => tickcli.room.result), { team: 1 });
});
