import assert from "node:assert/strict";
import { test } from "node:test";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { sees } from "../support/lobby.mjs";
import { bystanders, leave, start, until, usePages } from "../support/play.mjs";

const site = usePages(startHub);
const TINY = { viewport: { width: 320, height: 240 } };

/** Holds the keys that lead to the nearest gem, allowing for the marble's speed. It runs in the page. */
function huntGems() {
  setInterval(() => {
    const { me, shared } = tickcli.room;
    const far = (gem) => Math.hypot(gem.x - me.x, gem.z - me.z);
    const [gem] = shared.gems.toSorted((a, b) => far(a) - far(b));
    const [x, z] = [gem.x - me.x - me.vx / 4, gem.z - me.z - me.vz / 4];
    for (const [code, way] of Object.entries({ ArrowLeft: -x, ArrowRight: x, ArrowUp: -z, ArrowDown: z })) {
      dispatchEvent(new KeyboardEvent(way > 0.4 ? "keydown" : "keyup", { code, key: code }));
    }
  }, 15);
}

test("Marbles is played to its end through a bump, a fall, a reload and a host move", async (t) => {
  const ann = await site.enter(`${site.hub.url}/games/marbles/`, TINY);
  const bob = await site.enter(ann.url(), TINY);
  const others = await bystanders(t, site.hub, ann, 3);
  await start(ann, bob);
  // Under the island, they are in nobody's way.
  for (const room of others) room.me.set({ y: -30 });
  await until(ann, () => tickcli.room.players.filter(({ y }) => y < 0).length === 3);
  for (const [page, x] of [
    [ann, -4],
    [bob, 4],
  ])
    await page.evaluate((x) => tickcli.room.me.set({ x, z: 0 }, { snap: true }), x);
  await bob.getByText("Space dashes").waitFor();
  // Ann has five gems and finds no more. Her page will stand still in mid-fall.
  await ann.evaluate(() => {
    const { room } = tickcli;
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (next) => room.me.y < 0 || request(next);
    room.shared.set({ score: { [room.me.id]: 5 }, gems: [{ x: 0, z: 50 }] });
  });

  // They stand side by side, with Ann on the left.
  const before = await bob.evaluate(() => tickcli.room.me.x);
  await ann.keyboard.down("ArrowRight");
  await until(bob, (x) => tickcli.room.me.x > x + 2, before);
  await until(bob, () => {
    const { qx, qy, qz, qw } = tickcli.room.eased().players[0];
    return Math.abs(qz) > 0.3 && Math.abs(Math.hypot(qx, qy, qz, qw) - 1) < 0.01;
  });
  await until(bob, () => tickcli.room.players[0].y < 0);
  await ann.keyboard.up("ArrowRight");

  // A reload does not spare her the two gems. She comes back without WebGL, and is told so.
  await ann.addInitScript("HTMLCanvasElement.prototype.getContext = () => null");
  await ann.reload();
  await sees(ann, "Marbles needs WebGL. Turn it on in this browser, or try another.");
  await until(bob, () => tickcli.room.players[0].y === 0 && tickcli.room.isHost);
  assert.equal(await bob.evaluate((id) => tickcli.room.shared.score[id], ann.id), 3);

  await bob.evaluate(() => tickcli.room.shared.set({ gems: [-3, 3].map((z) => ({ x: 0, z })) }));
  await bob.evaluate(huntGems);
  await until(bob, (id) => tickcli.room.shared.score[id] >= 1, bob.id);
  await leave(ann);
  await ann.close();
  await until(bob, () => tickcli.room.isHost && tickcli.room.started);
  await until(bob, () => tickcli.room.phase === "over", null, 120_000);
  assert.deepEqual(await bob.evaluate(() => tickcli.room.result), { winner: bob.id });
  await bob.getByText("◆ 10/10").waitFor();
  assert.deepEqual(bob.consoleErrors, []);
  assert.match(await (await fetch(`${site.hub.url}/games/marbles/three.LICENSE.txt`)).text(), /three\.js authors/);
});
