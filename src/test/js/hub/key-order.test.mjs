// The order of an object's keys, on every page and by every way that state gets there.
import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { becomes, startMatch, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { freePorts, startHub } from "../../../../tools/harness/hub.mjs";
import { gameOn, record } from "../support/clients.mjs";

const key = fc.constantFrom("a", "b", "c", "x", "7", "30", "07");
const objectOf = (value) => fc.array(fc.tuple(key, value), { maxLength: 5 }).map(Object.fromEntries);
const leaf = fc.integer({ min: 0, max: 3 });
const flat = objectOf(leaf);
const inner = objectOf(fc.oneof(leaf, fc.constant(null), flat));
const value = fc.oneof(
  fc.constant(null),
  inner,
  inner.map(tickcli.replace),
  fc.array(flat, { minLength: 1, maxLength: 2 }),
);
const patches = fc.sample(objectOf(value), { seed: 11, numRuns: 200 });

test("keys have one order for the host, fast, slow and late readers, and after a restore and a host move", async (t) => {
  const [port] = await freePorts(1);
  let hub = await startHub({ port });
  const game = gameOn(t, hub);
  const rooms = await game.party(3);
  t.after(() => hub.kill());
  const [first, , slow] = rooms;
  await startMatch(...rooms);
  slow.setSlowDrawing(true);
  await until(() => slow.rate.div > 1);

  async function playAndCompare(host, count) {
    for (const [index, patch] of patches.splice(0, count).entries()) {
      host.shared.set(patch);
      host.secrets.set({ [slow.me.id]: patch });
      // Each answer takes a frame, so the slow reader has several sends in one of its own.
      if (index % 4 === 0) await host.act("tick");
    }
    const text = JSON.stringify(host.shared);
    for (const room of rooms) {
      await becomes(() => [JSON.stringify(room.shared), JSON.stringify(room.eased().shared)], [text, text]);
    }
    await becomes(() => JSON.stringify(slow.me.secret), JSON.stringify(host.secrets[slow.me.id]));
  }
  for (const room of rooms) room.onAction = () => true;

  await playAndCompare(first, 80);
  rooms.push(await game.join(first));
  rooms[3].onAction = () => true;
  await playAndCompare(first, 40);

  const resumes = rooms.map((room) => record(room, "resume"));
  await hub.stop();
  hub = await startHub({ port, data: hub.data });
  await until(() => resumes.every((seen) => seen.length) && rooms.filter((room) => room.isHost).length === 1);
  const host = rooms.find((room) => room.isHost);
  await playAndCompare(host, 40);

  const secrets = JSON.stringify(host.secrets);
  host.setVisible(false);
  await until(() => !host.isHost && rooms.some((room) => room.isHost));
  const next = rooms.find((room) => room.isHost);
  await becomes(() => JSON.stringify(next.secrets), secrets);
  await playAndCompare(next, 40);

  const world = gameOn(t, hub, { dropIn: true, view: 100, player: { y: Number, x: Number, hp: Number } });
  const [owner, other] = await world.party(2);
  const id = owner.spawn("rock", { b: 1, data: { a: 2, b: 1 } });
  owner.change(id, { b: null, data: tickcli.replace({ b: 3, a: 2 }) });
  owner.change(id, { b: 2 });
  const keysOf = (thing) => [Object.keys(thing ?? {}), Object.keys(thing?.data ?? {})];
  await becomes(() => keysOf(other.things[0]), keysOf(owner.things[0]));
  assert.deepEqual(Object.keys(other.players[0]), Object.keys(owner.me));
});
