// Quick matches and keys on three nodes, also while one of them dies.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { becomes, sleep, until } from "../../../../tools/harness/clients.mjs";
import { loopbackNodes, startFleet } from "../../../../tools/harness/fleet.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { freePorts } from "../../../../tools/harness/hub.mjs";
import { scrape, statusAt } from "../support/admin.mjs";
import { gameOn } from "../support/clients.mjs";
import { labFiles } from "../support/lab.mjs";
import { byRoom, leaves, MAPS, sizesOf, times } from "../support/quick.mjs";

let fleet;
let adminPorts;

before(async () => {
  adminPorts = await freePorts(3);
  // Only the first node has the referee.
  const games = [labFiles("lab", { multiplayer: { max: 4 } }), {}, {}].map(gamesFolder);
  const nodes = await loopbackNodes();
  fleet = await startFleet(
    nodes.map(({ args }, index) => ({ args: [...args, "--admin-port", adminPorts[index], "--games", games[index]] })),
  );
  await fleet.whole();
});
after(() => fleet.close());

/** Its `enter(turn, how)` joins through the node whose turn it is, and redials through any. */
function gameOf(t, options) {
  const game = gameOn(t, fleet.nodes[0].hub, { max: 4, ...options });
  const enter = (turn, how) => game.client(fleet.door(fleet.nodes[turn % 3])).join(how);
  return { ...game, enter, ask: (turn, quick = true) => enter(turn, { quick }) };
}

const adminOf = (index) => `http://127.0.0.1:${adminPorts[index]}/`;
const roomCounts = () => times(3, async (index) => (await scrape(adminOf(index))).roomhub_rooms);
const noRoomsAreLeft = () => becomes(roomCounts, [0, 0, 0]);

async function ownerOf({ code }) {
  const runsIt = await times(3, async (index) => {
    const own = (await statusAt(adminOf(index))).find((row) => row.self);
    return own.report.fullestRooms.some((room) => room.code === code);
  });
  return fleet.nodes[runsIt.indexOf(true)];
}

test("nine who ask at once on three nodes make rooms of four, four and one", async (t) => {
  for (let round = 0; round < 5; round++) {
    const game = gameOf(t);
    assert.deepEqual(sizesOf(await times(9, (turn) => game.ask(turn))), [4, 4, 1]);
  }
});

test("wishes that come from several nodes share rooms that have them", async (t) => {
  const game = gameOf(t, { settings: MAPS });
  const wishes = ["lava", "moon"].flatMap((map) => Array(6).fill({ map }));
  const pages = await times(12, (turn) => game.ask(turn, wishes[turn]));
  assert.deepEqual(
    pages.map((page) => ({ map: page.settings.map })),
    wishes,
  );
  assert.deepEqual(sizesOf(pages), [4, 4, 2, 2]);
  assert.deepEqual(sizesOf([...pages, ...(await times(4, (turn) => game.ask(turn)))]), [4, 4, 4, 4]);

  await becomes(
    async () => (await game.client().rooms()).map((row) => row.settings.map).sort(),
    ["lava", "lava", "moon", "moon"],
  );
});

test("a place that comes free is found from every node", async (t) => {
  const game = gameOf(t, { max: 2 });
  let [stayer, other] = await times(2, (turn) => game.ask(turn));
  for (const turn of [0, 1, 2]) {
    await leaves(other, stayer);
    // The list is the slower of the two to hear of it.
    await until(async () => (await game.client(fleet.door()).rooms()).some((row) => !row.full));
    other = await game.ask(turn);
    assert.equal(other.code, stayer.code);
  }
});

test("rooms spread over the nodes, even if all ask at one", async (t) => {
  await noRoomsAreLeft();
  const game = gameOf(t, { max: 2 });
  const pages = [];
  while (pages.length < 60) {
    pages.push(...(await times(4, () => game.ask(0))));
    // Nodes tell each other their load four times a second.
    await sleep(100);
  }
  assert.deepEqual(sizesOf(pages), Array(30).fill(2));
  const counts = await roomCounts();
  assert.ok(Math.min(...counts) >= 3, `rooms on each node: ${counts}`);
});

test("a refereed game's rooms are made where its referee is", async (t) => {
  const game = gameOf(t, { namespace: "lab" });
  const pages = await times(9, (turn) => game.ask(turn));
  assert.deepEqual(sizesOf(pages), [4, 4, 1]);
  assert.ok(pages.every((page) => page.refereed));
  await becomes(() => pages.filter((page) => page.shared.count === 0).length, 8);
});

for (const dropIn of [false, true]) {
  test(`a key is one private room on all nodes, and again once it has ended${dropIn ? ", with dropIn" : ""}`, async (t) => {
    const game = gameOf(t, { max: 8, dropIn });
    for (let round = 0; round < 2; round++) {
      await noRoomsAreLeft();
      const pages = await times(6, (turn) => game.enter(turn, { key: "#général" }));
      const others = [await game.enter(1, { key: "#random" }), await game.enter(2, {})];
      assert.deepEqual(sizesOf([...pages, ...others]), [6, 1, 1]);
      assert.ok(pages.every((page) => page.isPrivate));
      await until(() => pages.every((page) => page.players.length === 6));
      for (const page of [...pages, ...others]) page.leave();
    }
  });
}

test("a countdown goes on, and keys and places hold, when their node is killed", async (t) => {
  await noRoomsAreLeft();
  const game = gameOf(t, { min: 2 });
  const world = gameOf(t, { dropIn: true });
  const keyed = [await game.enter(1, { key: "ours" }), await world.enter(1, { key: "ours" })];
  const waiting = [await game.ask(1), await game.ask(2)];
  await until(() => waiting.every((page) => page.nextAt > 0));
  const victim = fleet.nodes[1];
  assert.deepEqual(await Promise.all([...keyed, waiting[0]].map(ownerOf)), [victim, victim, victim]);
  const { nextAt } = waiting[0];

  await victim.kill();

  const friends = await Promise.all([game, world].map((each) => each.enter(0, { key: "ours" })));
  assert.deepEqual(
    friends.map((page) => [page.code, page.players.length]),
    keyed.map((page) => [page.code, 2]),
  );
  await until(() => waiting.every((page) => page.online));
  await until(async () => (await game.client(fleet.door()).rooms()).length);
  const third = await game.ask(2);
  assert.equal(third.code, waiting[0].code);
  await until(() => [...waiting, third].every((page) => page.phase === "playing"));
  assert.ok(third.now >= nextAt - 0.5, "it does not start early");

  await victim.start();
  await fleet.whole();
});

test("nobody who asks is lost when a node is killed", async (t) => {
  // Each game's places are kept by one node, so with several games the victim has some.
  const games = Array.from({ length: 6 }, () => gameOf(t, { min: 1 }));
  const ask = (turn) => games[turn % games.length].client(fleet.door()).join({ quick: true });
  const asking = [];
  let killed;
  for (let turn = 0; turn < 180; turn++) {
    asking.push(ask(turn).catch((error) => error));
    // The load balancer's turns must not fall in step with the games.
    if (turn % games.length === 0) fleet.next();
    if (turn === 60) killed = fleet.nodes[2].kill();
    await sleep(10);
  }
  await killed;
  const pages = await Promise.all(asking);

  assert.deepEqual(pages.filter((page) => page instanceof Error).map(String), []);
  await until(() => pages.every((page) => page.online && page.phase === "playing"));
  t.diagnostic(`rooms: ${sizesOf(pages)}`);
  assert.ok(byRoom(pages).length <= 90, "most still meet others");

  const afterwards = gameOf(t);
  assert.deepEqual(sizesOf(await times(9, (turn) => afterwards.ask(turn % 2))), [4, 4, 1]);
});
