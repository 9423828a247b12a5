import assert from "node:assert/strict";
import { test } from "node:test";
import { startCluster } from "../../../../tools/harness/hub.mjs";
import { inRoom, leave, start, steer, until, usePages } from "../support/play.mjs";
import { star } from "../support/tag.mjs";

const site = usePages(() => startCluster(2));

const starsOf = (page, id) => page.evaluate((id) => tickcli.room.shared.stars[id] ?? 0, id);

test("Tag is played to its end across two hub processes", async () => {
  const [first, second] = site.hub;
  const ann = await site.enter(`${first.url}/games/tag/`);
  const invite = (node) => `${node.url}/games/tag/${new URL(ann.url()).search}`;
  const bob = await site.enter(invite(second));
  await start(ann, bob);
  await until(ann, (id) => tickcli.room.shared.it === id, bob.id);

  // A key on one node moves the player on the other.
  const before = await bob.evaluate(() => tickcli.room.me.y);
  await bob.keyboard.down("ArrowUp");
  await until(ann, (y) => tickcli.room.players[1].y < y - 40, before);
  await bob.keyboard.up("ArrowUp");

  await steer(ann, star, () => tickcli.room.shared.stars[tickcli.room.me.id] >= 1);
  await steer(
    bob,
    () => tickcli.room.players[0],
    () => tickcli.room.shared.it !== tickcli.room.me.id,
  );
  await until(ann, () => tickcli.room.shared.it === tickcli.room.me.id);
  await steer(bob, star, () => tickcli.room.shared.stars[tickcli.room.me.id] >= 1);
  const annStars = await starsOf(ann, ann.id);

  const cat = await site.enter(invite(second));
  await until(cat, () => tickcli.room.loop.late && tickcli.room.me.x > 20);
  assert.ok((await starsOf(cat, ann.id)) >= annStars);
  await until(ann, () => tickcli.room.players.length === 3);

  await ann.reload();
  assert.equal(await inRoom(ann), ann.id);
  await until(bob, () => tickcli.room.players.length === 3 && tickcli.room.players.every((player) => !player.away));
  assert.ok((await starsOf(ann, ann.id)) >= annStars);

  const hostId = await cat.evaluate(() => tickcli.room.hostId);
  const host = [ann, bob, cat].find((page) => page.id === hostId);
  const [runner, other] = [ann, bob, cat].filter((page) => page !== host);
  await leave(host);
  await until(runner, (id) => tickcli.room.hostId !== id && tickcli.room.players.length === 2, hostId);
  await host.close();

  // Alone, nobody is it, and the last player gathers the stars undisturbed.
  await leave(other);
  await other.close();
  await steer(runner, star, () => tickcli.room.phase === "over");
  assert.deepEqual(await runner.evaluate(() => tickcli.room.result), { winner: runner.id });
  await runner.getByRole("button", { name: "Play again" }).waitFor();
});
