// Who ends up in which room, on a lone hub.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { after, before, test } from "node:test";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { gameOn } from "../support/clients.mjs";
import { byRoom, leaves, MAPS, sizesOf, times } from "../support/quick.mjs";
import { FIELDS, rawPage, rawSocket } from "../support/raw-page.mjs";

let hub;
/** It has no room list, and its rooms soon count as idle. */
let drowsy;
before(async () => {
  [hub, drowsy] = await Promise.all([startHub(), startHub({ args: ["--no-list-rooms", "--list-idle-ms", 2000] })]);
});
after(() => Promise.all([hub.kill(), drowsy.kill()]));

function quickGame(t, options, on = hub) {
  const game = gameOn(t, on, { max: 4, ...options });
  return { ...game, ask: (quick = true) => game.client().join({ quick }) };
}

test("those who ask at once fill as few rooms as can hold them, and the full ones start", async (t) => {
  const game = quickGame(t, { min: 2 });
  const pages = await times(41, () => game.ask());
  assert.deepEqual(sizesOf(pages), [...Array(10).fill(4), 1]);
  assert.ok(pages.every((page) => page.quick && !page.isPrivate));
  await becomes(() => pages.filter((page) => page.phase === "playing").length, 40);
});

test("seats are the size of a room that has any", async (t) => {
  const game = quickGame(t, { max: 8, seats: 2 });
  assert.deepEqual(sizesOf(await times(5, () => game.ask())), [2, 2, 1]);
});

test("whoever asks for settings gets them, and those who take any fill those rooms", async (t) => {
  const game = quickGame(t, { settings: MAPS });
  const wishes = [{ map: "lava" }, { map: "moon", rounds: 9 }].flatMap((wish) => [wish, wish, wish]);
  const choosy = await Promise.all(wishes.map(game.ask));
  assert.deepEqual(
    choosy.map((page) => ({ ...page.settings })),
    wishes.map((wish) => ({ rounds: 3, ...wish })),
  );
  const nineRounds = await game.ask({ rounds: 9 });
  assert.equal(nineRounds.code, choosy.at(-1).code);
  assert.equal((await game.ask()).code, choosy[0].code);
  assert.deepEqual({ ...(await game.ask()).settings }, { map: "ice", rounds: 3 });
});

test("a later player goes to a waiting room before a playing one, and to the fullest", async (t) => {
  const game = quickGame(t, { min: 4, settings: MAPS });
  const playing = await times(4, () => game.ask({ map: "ice" }));
  await until(() => playing[0].phase === "playing");
  await leaves(playing[3], playing[0]);
  const single = await game.ask({ map: "lava" });
  const [pair] = await times(2, () => game.ask({ map: "moon" }));

  const codes = [];
  while (codes.length < 6) codes.push((await game.ask()).code);

  assert.deepEqual(codes, [pair.code, pair.code, single.code, single.code, single.code, playing[0].code]);
});

test("a bot's place in a running match is free", async (t) => {
  const game = quickGame(t, { max: 2, bots: 2 });
  const [stayer, leaver] = await times(2, () => game.ask());
  await until(() => stayer.phase === "playing");
  await leaves(leaver, stayer);
  await becomes(() => stayer.players.filter(({ id }) => stayer.isBot(id)).length, 1);

  const newcomer = await game.ask();

  assert.deepEqual([newcomer.code, newcomer.phase], [stayer.code, "playing"]);
});

test("nobody is sent to an ordinary room, a private one, or a match that takes no newcomers", async (t) => {
  const game = quickGame(t, { max: 2, lateJoin: false });
  const taken = await Promise.all([{}, { private: true }, { key: "ours" }].map((how) => game.client().join(how)));
  const [stayer, leaver] = await times(2, () => game.ask());
  await until(() => stayer.phase === "playing");
  await leaves(leaver, stayer);

  assert.equal(byRoom([...taken, stayer, await game.ask()]).length, 5);
});

test("asking again leads out of the room that one is in", async (t) => {
  const game = quickGame(t);
  const client = game.client();
  const [first, other] = await Promise.all([client.join({ quick: true }), game.ask()]);
  assert.equal(first.code, other.code);

  assert.notEqual((await client.join({ quick: true })).code, other.code);
});

test("it needs no room list, and passes an idle room over", async (t) => {
  const game = quickGame(t, { min: 4 }, drowsy);
  const pages = await times(6, () => game.ask());
  assert.deepEqual(sizesOf(pages), [4, 2]);
  const [waiting] = byRoom(pages).find((room) => room.length === 2);
  const since = waiting.now;
  await until(() => waiting.now > since + 2.5);

  assert.notEqual((await game.ask()).code, waiting.code);
});

const rawSpec = (more) => ({ namespace: randomUUID(), player: FIELDS, max: 4, ...more });

test("a place whose socket closes before the welcome goes to someone else", async (t) => {
  // In a game with settings, one who takes any waits a moment, so the hub sees the close first.
  const spec = rawSpec({ min: 4, settings: MAPS });
  const first = await rawPage(t, hub, { spec, quick: {} });
  const quitter = await rawSocket(t, hub);
  quitter.say({ t: "join", protocol: 1, person: randomUUID(), page: randomUUID(), spec, quick: {} });
  quitter.socket.terminate();
  await until(() => quitter.closed);
  // Being later in the same line, this one's answer shows that the quitter's place has been dealt with.
  const second = await rawPage(t, hub, { spec, quick: {} });

  const pages = [first, second, ...(await times(2, () => rawPage(t, hub, { spec, quick: {} })))];

  assert.deepEqual(sizesOf(pages.map((page) => page.room)), [4]);
  await until(() => first.room.phase === "playing");
});

test("an address pays for the rooms that it opens, and not for those that it fills", async (t) => {
  const ask = (spec) => rawPage(t, hub, { from: "203.0.113.7", spec, quick: {} });
  const crowded = rawSpec({ max: 64 });
  for (let wave = 0; wave < 7; wave++) {
    const pages = await times(50, () => ask(crowded));
    assert.deepEqual(pages.map((page) => page.closed).filter(Boolean), []);
  }

  const lonely = rawSpec({ max: 1 });
  const pages = [];
  while (pages.length < 500 && !pages.some((page) => page.closed)) pages.push(...(await times(50, () => ask(lonely))));
  assert.match(pages.find((page) => page.closed)?.closed, /too many new rooms/);
  assert.ok(pages.filter((page) => !page.closed).length >= 290);
});

test("settings that the game does not have are refused", async (t) => {
  const page = await rawPage(t, hub, { spec: rawSpec({ settings: MAPS }), quick: { map: "mars" } });
  assert.match(page.closed, /quick must be an object of declared settings/);
});

test("rows of the room list have the settings, count no bots, and are full in a match that takes nobody", async (t) => {
  const game = gameOn(t, hub, { max: 4, bots: 4, lateJoin: false, settings: MAPS });
  const room = await game.join();
  const lister = game.client();
  const row = async () => {
    const [{ players, full, settings } = {}] = await lister.rooms();
    return { players, full, settings };
  };
  await room.setSettings({ map: "moon" });
  await becomes(row, { players: 1, full: false, settings: { map: "moon", rounds: 3 } });
  await startMatch(room);
  await becomes(row, { players: 1, full: true, settings: { map: "moon", rounds: 3 } });

  const plain = gameOn(t, hub);
  await plain.join();
  await becomes(async () => (await plain.client().rooms()).map((each) => "settings" in each), [false]);
});
