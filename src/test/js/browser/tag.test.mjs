import assert from "node:assert/strict";
import { test } from "node:test";
import { startCluster } from "../../../../tools/harness/hub.mjs";
import { sees } from "../support/lobby.mjs";
import {
  bystanders,
  CUTTABLE,
  frames,
  inRoom,
  leave,
  READABLE,
  start,
  steer,
  until,
  usePages,
} from "../support/play.mjs";
import { drawLots, star } from "../support/tag.mjs";

const site = usePages(() => startCluster(2));

const starsOf = (page, id) => page.evaluate((id) => tickcli.room.shared.stars[id] ?? 0, id);

test("Tag is played to its end across two hub processes", async (t) => {
  const [first, second] = site.hub;
  const ann = await site.enter(`${first.url}/games/tag/`, { initScript: CUTTABLE + READABLE });
  const invite = (node) => `${node.url}/games/tag/${new URL(ann.url()).search}`;
  const bob = await site.enter(invite(second));
  await bystanders(t, first, ann, 3);
  await start(ann, bob);
  // Either may be it first.
  await drawLots(ann, ann);
  await drawLots(ann, bob);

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
  await until(ann, () => tickcli.room.players.length === 6);

  // The score of whoever is it stays in view.
  await ann.evaluate((id) => tickcli.room.shared.set({ it: id, safeUntil: 1e9, stars: { [id]: 7 } }), ann.id);
  await until(ann, () => written.has("7") && written.has(`${tickcli.room.me.name} is IT`));
  await until(bob, (id) => tickcli.room.shared.stars[id] === 7, ann.id);

  // Ann, who hosts and is it, is cut off. Her page scores no more, and someone stands in for her until she is back.
  await ann.evaluate("window.cut = true; socket.close()");
  await sees(ann, "What happens meanwhile may not count.");
  const scores = await ann.evaluate(() => {
    const { shared, players } = tickcli.room;
    shared.set({ star: { x: players[1].x, y: players[1].y } });
    return shared.stars;
  });
  await frames(ann, 3);
  assert.deepEqual(await ann.evaluate(() => tickcli.room.shared.stars), scores);
  await until(cat, (id) => tickcli.room.shared.it && tickcli.room.shared.it !== id, ann.id);
  await cat.evaluate(
    (id) => tickcli.room.on("frame", () => (window.itAgain ||= tickcli.room.shared.it === id)),
    ann.id,
  );
  await ann.evaluate("window.cut = false");
  await sees(ann, "You were cut off. The game is now as the others saw it.");
  await until(cat, () => window.itAgain);

  await ann.reload();
  assert.equal(await inRoom(ann), ann.id);
  await until(bob, () => tickcli.room.players.length === 6 && tickcli.room.players.every((player) => !player.away));
  assert.ok((await starsOf(ann, ann.id)) >= annStars);

  const hostId = await cat.evaluate(() => tickcli.room.hostId);
  const host = [ann, bob, cat].find((page) => page.id === hostId);
  const [runner, other] = [ann, bob, cat].filter((page) => page !== host);
  await leave(host);
  await until(runner, (id) => tickcli.room.hostId !== id && tickcli.room.players.length === 5, hostId);
  await host.close();

  // The bystanders stay in their corner, and the last page gathers the stars undisturbed.
  await leave(other);
  await other.close();
  await steer(runner, star, () => tickcli.room.phase === "over");
  assert.deepEqual(await runner.evaluate(() => tickcli.room.result), { winner: runner.id });
  await runner.getByRole("button", { name: "Play again" }).waitFor();
});
