// The examples' bots in a page without a hub, with seeded luck and passed-in time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { seededRandom } from "../../../../tools/harness/proxy.mjs";
import { exampleGame, openPage } from "../../../../tools/harness/screenless-page.mjs";
import { botsIn } from "../support/bots.mjs";

const FRAME_MS = 17;

/** Starts a match in which the person does nothing. */
async function begin(t, game, luck = seededRandom(1)) {
  const { random } = Math;
  let now = 0;
  Math.random = luck;
  performance.now = () => now;
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const { g, room, errors } = await openPage({ ...game, frame: undefined }, { local: true });
  Object.assign(g, { axis: () => ({ x: 0, y: 0 }), button: () => false, pressed: () => false, sound() {} });
  t.after(() => {
    room.leave();
    Math.random = random;
    delete performance.now;
  });
  room.start();
  async function playUntil(isDone, seconds) {
    for (const end = now + 1000 * seconds; !isDone(); await new Promise(setImmediate)) {
      assert.deepEqual(errors, []);
      assert.ok(now < end, `never true: ${isDone}`);
      now += FRAME_MS;
      t.mock.timers.tick(FRAME_MS);
    }
  }
  return { g, room, playUntil };
}

for (const [name, seconds] of Object.entries({ tag: 150, kickoff: 600, skirmish: 45, rally: 45, marbles: 60 })) {
  test(`${name}: the bots bring a match to its end round someone who does nothing`, async (t) => {
    const { room, playUntil } = await begin(t, exampleGame(name));
    await playUntil(() => room.result, seconds);
    const { winner, team } = room.result;
    assert.ok(room.isBot(winner) || botsIn(room).some((bot) => bot.team === team), JSON.stringify(room.result));
  });
}

test("tag: someone with no bots round them is never it, and gathers stars", async (t) => {
  const tag = exampleGame("tag");
  const { room, playUntil } = await begin(t, { ...tag, multiplayer: { ...tag.multiplayer, bots: 0 } });
  await playUntil(() => room.shared.star, 1);
  room.me.set(room.shared.star);
  await playUntil(() => room.shared.stars[room.me.id], 1);
  assert.ok(!room.shared.it);
});

test("marbles: a person's bump pushes a bot, and no action pushes a person or flings a bot", async (t) => {
  const marbles = exampleGame("marbles");
  const { g, room, playUntil } = await begin(t, { ...marbles, bot() {} });
  await playUntil(() => room.now > room.startsAt, 5);
  const [{ id, x, z }] = botsIn(room);
  const verdicts = [];
  for (const hit of [{ id: room.me.id, vx: 1, vz: 0 }, { id, vx: 1e6, vz: 0 }, { id }, null]) {
    g.act("bump", hit).then(({ ok }) => verdicts.push(ok));
  }
  await playUntil(() => verdicts.length === 4, 1);
  assert.deepEqual(verdicts, [false, false, false, false]);
  room.me.set({ x: x - 1.9, z, vx: 10 });
  await playUntil(() => g.player(id).vx > 9, 1);
});

test("kickoff: a look shows though its profile comes in mid-match", async (t) => {
  const { g, room, playUntil } = await begin(t, exampleGame("kickoff"));
  await playUntil(() => room.now > room.startsAt + 1, 5);
  assert.equal(room.me.sign, "");
  g.setProfile(room.me.id, { look: "crown" });
  await playUntil(() => room.me.sign === "👑", 1);
});

/** The column that a bot plays at this board of Four in a Row. */
async function replyTo(t, moves) {
  const setup = (g) => g.shared.set({ moves, movedAt: g.now });
  const { room, playUntil } = await begin(t, { ...exampleGame("four", "referee.js"), setup }, () => 0.5);
  await playUntil(() => room.shared.moves?.length > moves.length, 5);
  return room.shared.moves.at(-1);
}

test("four: a bot takes a win before it blocks one", async (t) => {
  assert.equal(await replyTo(t, [0, 6, 0, 6, 1, 6, 0]), 6);
});

test("four: a bot blocks three in a row", async (t) => {
  assert.equal(await replyTo(t, [0, 6, 0, 6, 0]), 0);
});
