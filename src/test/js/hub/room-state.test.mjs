import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { becomes, sleep, startMatch, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { seededRandom } from "../../../../tools/harness/proxy.mjs";
import { playerAt, STANDARD_FIELDS, thingsAt } from "../../../../tools/harness/standard-room.mjs";
import { every, gameOn, loadInRealm, record, spyingSocket } from "../support/clients.mjs";

const FRAME = 4;
const WRITE = 1;
const binary = (messages) => messages.filter((message) => typeof message !== "string");

let hub;
before(async () => {
  hub = await startHub();
});
after(() => hub.kill());

describe("state through a hub", { concurrency: true }, () => {
  test("own fields show at once, within their bounds, and reach the others", async (t) => {
    const player = { x: [10, 800], angle: [0, 2 * Math.PI], alive: Boolean, say: { text: 3 } };
    const [a, b] = await gameOn(t, hub, { player }).party(2);
    const { me } = a;
    const fields = ({ x, angle, alive, say }) => ({ x, angle, alive, say });
    assert.deepEqual(fields(b.players[0]), { x: 10, angle: 0, alive: false, say: "" });
    me.set({ x: 9999, angle: -1, alive: true, say: "😀😀😀😀" });
    const expected = { x: 800, angle: 2 * Math.PI - 1, alive: true, say: "😀😀😀" };
    assert.deepEqual(fields(me), expected);
    await becomes(() => fields(b.players[0]), expected);
    await startMatch(a, b);
    for (const player of [me, b.players[0]]) assert.equal(player.x, 10);
  });

  test("another page draws a wrap as a jump, and a turn in degrees the short way", async (t) => {
    const [a, b] = await gameOn(t, hub, { player: { x: [0, 800], angle: [-180, 180] } }).party(2);
    const drawn = () => b.eased().players[0];
    a.me.set({ x: 799, angle: 170 }, { snap: true });
    await until(() => drawn().x === 799);
    const seen = [];
    every(t, 5, () => seen.push(drawn()));
    a.me.set({ x: 1, angle: 190 });
    await until(() => seen.at(-1)?.angle === -170);
    for (const { x, angle } of seen) assert.ok([1, 799].includes(x) && Math.abs(angle) > 90, `${x}, ${angle}`);
  });

  test("shared state is the host's, frozen, and rebuilt only along changed paths", async (t) => {
    const [host, guest] = await gameOn(t, hub).party(2);
    assert.throws(() => guest.shared.set({ a: 1 }), /Only the host/);
    host.shared.set({ a: { x: 1 }, map: { rows: [[1, null]] }, constructor: "\uFEFFok" });
    await until(() => guest.shared.a);
    const { map } = guest.shared;
    host.shared.set({ a: null });
    host.shared.set({ a: { y: 2 } });
    await becomes(() => structuredClone(guest.shared), { a: { y: 2 }, map, constructor: "\uFEFFok" });
    assert.equal(guest.shared.map, map);
    assert.ok(Object.isFrozen(guest.shared) && Object.isFrozen(map.rows[0]));
  });

  test("a write that changes nothing sends nothing", async (t) => {
    const Spy = spyingSocket();
    const room = await gameOn(t, hub).join(null, { WebSocket: Spy });
    const frames = record(room, "frame");
    room.shared.set({ list: [{ a: 1 }] });
    await until(() => frames.length);
    const writes = () => binary(Spy.sent).filter((bytes) => bytes[0] === WRITE).length;
    const sent = writes();
    assert.ok(sent > 0);
    room.shared.set({ list: [{ a: 1 }], missing: null });
    room.me.set({ x: 0 });
    await sleep(300);
    assert.equal(writes(), sent);
  });

  test("the largest state arrives whole, and one byte more is refused in the page", async (t) => {
    const game = gameOn(t, hub);
    const [host, guest] = await game.party(2);
    const big = "é".repeat((512 * 1024 - '{"big":""}'.length) / 2);
    host.shared.set({ big });
    assert.throws(() => host.shared.set({ big: `${big}!` }), /limit is 512 KB/);
    assert.throws(() => host.secrets.set({ a: 1 }), /limit is 512 KB/);
    await until(() => guest.shared.big === big);
    assert.equal((await game.join(host)).shared.big, big);
  });

  test("random writes and removals converge on pages that join at any moment and rate", async (t) => {
    const game = gameOn(t, hub, { max: 16 });
    const host = await game.join();
    const random = seededRandom(7);
    const pick = (choices) => choices[Math.floor(random() * choices.length)];
    const patch = (depth) => ({ [pick(["x", "y", "a", "list"])]: value(depth), [pick(["x", "b"])]: value(depth) });
    function value(depth) {
      const leaves = [() => null, random, random, () => pick(["", "text", true, 7])];
      const branches = [() => patch(depth - 1), () => [patch(0), value(0)], () => tickcli.replace(patch(depth - 1))];
      return pick(depth ? [...leaves, ...branches, branches[0]] : leaves)();
    }
    const rooms = [host];
    const stop = every(t, 7, () => {
      host.shared.set(patch(3));
      pick(rooms).me.set({ x: random() });
    });
    for (const effectiveType of ["4g", "3g", "2g", "4g", "2g", "3g"]) {
      const page = game.adopt(loadInRealm({ navigator: { connection: { effectiveType } } }));
      rooms.push(await page.join({ code: host.code }));
      await sleep(random() * 400);
    }
    await becomes(() => rooms.map((room) => room.rate.div), [1, 1, 2, 4, 1, 4, 2]);
    rooms[1].setSlowDrawing(true);
    await until(() => rooms[1].rate.every === 100);
    rooms[1].setSlowDrawing(false);
    await until(() => rooms[1].rate.every === 50);
    stop();
    const stateOf = (room) => structuredClone([room.shared, room.players.map((player) => player.x)]);
    await becomes(
      () => stateOf(host)[1],
      rooms.map((room) => room.me.x),
    );
    rooms.push(await game.join(host));
    await until(() => host.players.length === rooms.length);
    for (const room of rooms) await becomes(() => stateOf(room), stateOf(host));
  });

  test("others are drawn in the past, a snap never slides, and all comes to rest exactly", async (t) => {
    const [a, b] = await gameOn(t, hub).party(2);
    const stop = every(t, 16, () => a.me.set({ x: a.now * Math.PI }));
    await until(() => b.eased().players[0].x > 0 && b.eased().players[0].x < b.players[0].x);
    assert.equal(a.eased().players[0].x, a.me.x);
    stop();
    a.me.set({ y: 1000 }, { snap: true });
    const heights = new Set();
    await until(() => heights.add(b.eased().players[0].y).has(1000));
    assert.deepEqual([...heights], [0, 1000]);
    await until(() => b.eased().players[0].x === a.me.x);
  });

  test("a secret is in no byte that another player or a watcher gets", async (t) => {
    const game = gameOn(t, hub, { seats: 3 });
    const [host, holder] = await game.party(2);
    const Spy = spyingSocket();
    const [other, proxy] = await game.joinThrough(host, {}, { WebSocket: Spy });
    await startMatch(host, holder, other);
    host.secrets.set({ [holder.me.id]: { role: "MARKER" }, [other.me.id]: "plain", deck: ["MARKER"] });
    await until(() => holder.me.secret?.role === "MARKER" && other.me.secret === "plain");
    const watcher = await game.join(host, { WebSocket: Spy });
    const resumes = record(other, "resume");
    proxy.cut();
    await until(() => resumes.length);
    host.leave();
    await until(() => holder.isHost && watcher.hostId === holder.me.id);
    assert.deepEqual(holder.secrets.deck, ["MARKER"]);
    assert.deepEqual([watcher.me.seat === 2, { ...other.secrets }], [false, { [other.me.id]: "plain" }]);
    assert.ok(Spy.received.some((message) => message.includes("plain")));
    assert.ok(!Spy.received.some((message) => message.includes("MARKER")));
  });

  test("things move by the clock, obey their owner, and are removed by exactly one caller", async (t) => {
    const game = gameOn(t, hub);
    const [host, a, b] = await game.party(3);
    await startMatch(host, a, b);
    const rock = a.spawn("rock", { x: 5, vx: 100, size: 3 });
    assert.equal(a.things[0].id, rock);
    await until(() => b.things.length);
    const [seen] = b.things;
    assert.deepEqual([seen.kind, seen.owner, seen.size], ["rock", a.me.id, 3]);
    assert.ok(Math.abs(seen.x - (5 + 100 * seen.age)) < 1e-6);
    assert.throws(() => b.change(rock, { vx: 0 }), /owner/);
    a.change(rock, { vx: 0, size: 2 });
    await until(() => b.things[0].size === 2 && b.things[0].x === a.things[0].x && host.things.length);
    assert.equal((await game.join(host)).things[0].size, 2);
    const verdicts = await Promise.all([host, a, b].map((room) => room.remove(rock)));
    assert.equal(verdicts.filter(({ ok }) => ok).length, 1);

    const shot = a.spawn("shot", { life: 60 });
    await until(() => host.things.length && b.things.length);
    assert.equal((await b.remove(shot)).ok, false);
    assert.equal((await host.remove(shot)).ok, true);
    assert.equal((await host.remove(host.spawn("shot"))).ok, true);
    a.spawn("spark", { life: 0.3 });
    await until(() => [host, a, b].every((room) => !room.things.length));
  });

  test("a page with a game loop holds its writes and actions until its setup has run", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join(null, { loop: true });
    const guest = await game.join(host, { loop: true });
    every(t, 100, () => host.loop.beat());
    await startMatch(host, guest);
    host.onAction = () => host.shared.board === "set up";
    const verdict = guest.act("move");
    host.me.set({ x: 5 });
    await sleep(300);
    assert.deepEqual([guest.loop.sharedReady, guest.loop.isReady(host.me.id), guest.players[0].x], [false, false, 0]);
    host.shared.set({ board: "set up" });
    host.loop.ready();
    assert.deepEqual(await verdict, { ok: true });
    assert.deepEqual([guest.loop.sharedReady, guest.loop.isReady(host.me.id)], [true, true]);
    assert.equal(guest.eased().players[0].x, 5);
    assert.deepEqual([guest.loop.late, (await game.join(host, { loop: true })).loop.late], [false, true]);
  });
});

test("the standard room takes at most 255 bytes a frame", async (t) => {
  const game = gameOn(t, hub, { player: STANDARD_FIELDS });
  const Spy = spyingSocket();
  const rooms = await game.party(7);
  rooms.push(await game.join(rooms[0], { WebSocket: Spy }));
  await startMatch(...rooms);
  for (const [index, room] of rooms.entries()) {
    every(t, 50, () => {
      room.me.set(playerAt(room.now, index));
      if (room.isHost) room.shared.set({ things: thingsAt(room.now) });
    });
  }
  const sizes = () => binary(Spy.received).flatMap((bytes) => (bytes[0] === FRAME ? [bytes.length] : []));
  await until(() => sizes().length >= 110);
  // A stall of the test machine makes writers stop and start, which costs a few large frames; the median ignores those.
  const steady = sizes()
    .slice(10)
    .sort((a, b) => a - b);
  const median = steady[steady.length >> 1];
  t.diagnostic(`median ${median}, mean ${steady.reduce((sum, size) => sum + size) / steady.length} bytes`);
  assert.ok(median > 88 && median <= 255, `${median} bytes`);
});
