// What a change to a long list costs on the wire.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { gameOn, spyingSocket } from "../support/clients.mjs";
import { labFiles, labOn, onReferee } from "../support/lab.mjs";

const TARGET_BYTES = 100;
const CHANGES = {
  append: (list, item) => [...list, item],
  prepend: (list, item) => [item, ...list],
  insert: (list, item) => list.toSpliced(3000, 0, item),
  "remove three": (list) => list.filter((_, index) => ![0, 2500, list.length - 1].includes(index)),
  cap: (list, item) => [...list.slice(1), item],
  "cap again": (list, item) => [...list.slice(1), item],
  "cap a copy": (list, item) => JSON.parse(JSON.stringify([...list.slice(1), item])),
};
const ITEMS = {
  numbers: (n) => (n * n) % 17,
  lists: (n) => [n % 800, n % 600],
  "objects with places": (n) => ({ x: n / 7, y: n % 600 }),
};

let hub;
before(async () => {
  hub = await startHub({ args: ["--games", gamesFolder(labFiles("lab", { steps: false }))] });
});
after(() => hub.kill());

const largest = (messages) =>
  Math.max(0, ...messages.filter((data) => typeof data !== "string").map((data) => data.length));

/** Makes a change, waits until `readers` have what `expected` gives, and checks each binary message on the way. */
async function assertCheap(name, spy, readers, change, expected) {
  spy.sent.length = spy.received.length = 0;
  await change();
  const text = JSON.stringify(await expected());
  await until(() => readers.every((room) => JSON.stringify(room.shared.list) === text));
  const bytes = [largest(spy.sent), largest(spy.received)];
  assert.ok(
    bytes.every((size) => size > 0 && size < TARGET_BYTES),
    `${name}: ${bytes} bytes`,
  );
}

/** Three pages on one spy, of which the last gets fewer frames. */
async function matchOn(game) {
  const spy = spyingSocket();
  const rooms = [];
  while (rooms.length < 3) rooms.push(await game.join(rooms[0], { WebSocket: spy }));
  await startMatch(...rooms);
  rooms[2].setSlowDrawing(true);
  await until(() => rooms[2].rate.div > 1);
  return { spy, rooms };
}

for (const [kind, itemOf] of Object.entries(ITEMS)) {
  test(`a few ${kind} come and go in a list of 6,000 for under 100 bytes, at every rate`, async (t) => {
    const { spy, rooms } = await matchOn(gameOn(t, hub));
    const [host] = rooms;
    host.shared.set({ list: Array.from({ length: 6000 }, (_, n) => itemOf(n)) });
    // A verdict comes after the frames before it, so the host has had its echo too.
    host.onAction = () => true;
    await Promise.all(rooms.map((room) => room.act("wait")));
    await until(() => rooms.every((room) => room.shared.list));
    let next = 6000;
    for (const [name, change] of Object.entries(CHANGES)) {
      const write = () => host.shared.set({ list: change(host.shared.list, itemOf(next++)) });
      await assertCheap(name, spy, rooms, write, () => host.shared.list);
    }
  });
}

test("a referee's stroke grows inside a capped list for under 100 bytes", async (t) => {
  const { spy, rooms } = await matchOn(labOn(t, hub, "lab"));
  await onReferee(rooms[0], (g) => {
    const strokeOf = (n) => ({ points: Array.from({ length: n < 5999 ? 2 : 500 }, (_, i) => n + i) });
    g.shared.set({ list: Array.from({ length: 6000 }, (_, n) => strokeOf(n)) });
    globalThis.draw = ({ shared }) => {
      const { list } = shared;
      shared.set({ list: [...list.slice(1, -1), { points: [...list.at(-1).points, 1, 2] }, { points: [3, 4] }] });
    };
  });
  await becomes(() => rooms.map((room) => room.shared.list?.length), [6000, 6000, 6000]);
  await assertCheap(
    "draw",
    spy,
    rooms,
    () => rooms[0].act("run", "draw"),
    () => rooms[0].shared.list,
  );
  assert.deepEqual(
    rooms[2].shared.list.slice(-2).map(({ points }) => points.length),
    [502, 2],
  );
});
