// Drop-in rooms, the view, prediction and playing on alone, with the real client against real hubs.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { becomes, sleep, until } from "../../../../tools/harness/clients.mjs";
import { startCluster } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { every, fakeStorage, gameOn, loadInRealm, record, spyingSocket } from "../support/clients.mjs";

const player = { x: Number, y: Number, vx: Number, vy: Number, rot: [0, 2 * Math.PI], score: Number };
const WRITE = 1;

let nodes;
before(async () => {
  nodes = await startCluster(2, { args: ["--min-nodes", "1"] });
});
after(() => nodes?.stop());

const world = (t, options) => gameOn(t, nodes[0], { dropIn: true, view: 1000, predict: true, player, ...options });
const on = (index) => ({ hub: nodes[index % 2].url });
const seen = (room, other) => room.eased().players.find(({ id }) => id === other.me.id);
const ids = (room) => room.things.map(({ id }) => id).sort();

test("visitors who arrive together on two nodes meet in one room, which plays at once on Unix time", async (t) => {
  const game = world(t, { max: 256 });
  const rooms = await Promise.all(Array.from({ length: 10 }, (_, index) => game.join(undefined, on(index))));
  assert.equal(new Set(rooms.map(({ code }) => code)).size, 1);
  assert.ok(rooms.every((room) => room.started && !room.isPrivate));
  assert.ok(Math.abs(rooms[0].now - Date.now() / 1000) < 5);
  const strayed = await game.join({ code: "ZZZZZZ" }, on(1));
  assert.equal(strayed.code, rooms[0].code);
});

test("a world for 1,000 brings far players' fields: places and angles rounded, and all else exact", async (t) => {
  const fields = { ...player, y: [0, 5007], fuel: Number, alive: Boolean, says: { text: 20 } };
  const game = world(t, { max: 1000, player: fields });
  const [me, leaver, far, next] = [
    await game.join(),
    await game.join(),
    await game.join(),
    await game.join(undefined, on(1)),
  ];
  await leaver.leave();
  for (const room of [far, next]) room.me.set({ x: -9000 });
  await until(() => seen(me, far)?.x === -9000 && seen(me, next)?.x === -9000 && !seen(me, far).near);

  const exact = { score: -12345, fuel: 0.37, alive: true, says: "héllo" };
  far.me.set({ x: 7003, y: 5007, vx: 41, rot: 1.01, ...exact });
  next.me.set({ score: 5 });
  await until(() => seen(me, far).says && seen(me, next).score === 5);
  const { x, y, vx, rot, score, fuel, alive, says } = seen(me, far);
  assert.deepEqual({ x, y, vx, rot, score, fuel, alive, says }, { x: 7000, y: 5000, vx: 40, rot: 1, ...exact });
  assert.deepEqual([seen(me, next).x, seen(me, next).alive], [-9000, false]);

  far.me.set({ x: 3, y: 0, vx: 0 }, { snap: true });
  await becomes(() => [seen(me, far).near, seen(me, far).x], [true, 3]);
});

test("a race for the last place moves on, and fills one room after another", async (t) => {
  const game = world(t, { max: 3 });
  const rooms = await Promise.all(Array.from({ length: 12 }, (_, index) => game.join(undefined, on(index))));
  assert.equal(new Set(rooms.map(({ code }) => code)).size, 4);
  await assert.rejects(game.join(rooms[0]), { code: "full" });
});

test("a visitor gets the fullest room with space, and never a private one", async (t) => {
  const game = world(t, { max: 4 });
  const first = await game.join();
  first.setPrivate(true);
  await until(() => first.isPrivate);
  const second = await game.join(undefined, on(1));
  assert.notEqual(second.code, first.code);
  await game.join(first);
  first.setPrivate(false);
  const lister = game.client(on(1));
  await until(async () => {
    await sleep(1000); // the list is given once a second
    return (await lister.rooms()).some((row) => row.players === 2);
  });
  assert.equal((await lister.join()).code, first.code);
});

test("a second tab that comes first into a new room keeps its own id", async (t) => {
  const game = world(t);
  const localStorage = fakeStorage();
  const tab = (through) => game.adopt(loadInRealm({ localStorage }), through).join();
  const [first, second] = [await tab(), await tab()];
  const ids = [first.me.id, second.me.id];
  for (const room of [first, second]) room.leave();

  class Returning extends spyingSocket() {
    send(data) {
      super.send(`${data}`.includes('"join"') ? JSON.stringify({ ...JSON.parse(data), id: ids[1] }) : data);
    }
  }
  const spec = { ...game.spec, version: "next" };
  assert.equal((await tab({ spec, WebSocket: Returning })).me.id, ids[1]);
  assert.equal((await tab({ spec })).me.id, ids[0]);
});

test("what is out of view is far or absent, and comes back with the ship", async (t) => {
  const [a, b] = await world(t).party(2);
  const rock = a.spawn("rock", { x: 1 / 3, y: 0 });
  await until(() => seen(b, a).near && b.things.length);
  assert.equal(b.things[0].x, 1 / 3);
  b.me.set({ x: 5000, score: 7 }, { snap: true });
  await until(() => !seen(a, b).near && seen(a, b).score === 7 && !b.things.length);
  b.me.set({ x: 900 }, { snap: true });
  await becomes(() => [seen(a, b).near, seen(a, b).x, ids(b)], [true, 900, [rock]]);
});

test("coasting is sent every few seconds, a curve five times a second, and both are drawn at the present", async (t) => {
  const game = world(t, { view: 1e6 });
  const WebSocket = spyingSocket();
  const a = await game.join(undefined, { WebSocket });
  const b = await game.join(a);
  const zero = a.now;
  const line = (s) => ({ x: 100 * s, y: 0, vx: 100, vy: 0 });
  const circle = (s) => ({
    x: 100 * Math.cos(s),
    y: 100 * Math.sin(s),
    vx: -100 * Math.sin(s),
    vy: 100 * Math.cos(s),
    rot: s,
  });
  for (const [path, perSecond] of [
    [line, 1 / 3],
    [circle, 5],
  ]) {
    const fly = (at = a.now) => a.loop.step(at, () => a.me.set(path(at - zero)));
    const stop = every(t, 16, () => fly());
    const error = () => Math.hypot(seen(b, a).x - path(b.now - zero).x, seen(b, a).y - path(b.now - zero).y);
    await until(() => seen(b, a).vx && error() < 10);
    WebSocket.sent.length = 0;
    const began = a.now;
    await sleep(1500);
    const poses = WebSocket.sent.filter((bytes) => bytes[0] === WRITE && bytes.length > 8).length;
    assert.ok(poses <= (a.now - began) * perSecond + 2, `${poses} poses on a ${path.name}`);
    await until(() => error() < 10);
    stop();
  }
});

test("with a view but no prediction, a player is eased and comes to rest exactly", async (t) => {
  const [a, b] = await world(t, { predict: false }).party(2);
  for (let step = 1; step <= 10; step++) {
    a.me.set({ x: step / 3, vx: 100 });
    await sleep(20);
  }
  await becomes(() => [seen(b, a).near, seen(b, a).x], [true, 10 / 3]);
});

test("anyone removes a shot, and exactly one of them is told so", async (t) => {
  const [host, ...others] = await world(t).party(3);
  const shot = host.spawn("shot", { x: 0, y: 0 });
  await until(() => others.every((room) => room.things.length));
  const verdicts = await Promise.all(others.map((room) => room.remove(shot)));
  assert.equal(verdicts.filter(({ ok }) => ok).length, 1);
  await becomes(() => ids(host), []);
});

test("what a page does while its link is down shows at once, and reaches the others later", async (t) => {
  const game = world(t);
  const a = await game.join();
  const [b, proxy] = await game.joinThrough(a);
  const [theirs, mine] = [a.spawn("rock"), b.spawn("rock", { size: 1 })];
  await until(() => a.things.length === 2 && b.things.length === 2);
  proxy.set({ refusing: true });
  proxy.cut();
  await until(() => !b.online);

  const effects = record(b, "fx");
  b.fx("boom", 1);
  const removal = b.remove(theirs);
  assert.deepEqual(ids(b), [mine]);
  assert.deepEqual(await b.remove(b.spawn("rock")), { ok: true }, "nobody else knows of this one");
  assert.deepEqual(effects, [[b.me.id, "boom", 1]]);
  b.change(mine, { size: 2 });
  const added = b.spawn("rock");
  proxy.set({ refusing: false });
  await becomes(() => [ids(a), ids(b)], Array(2).fill([mine, added].sort()));
  assert.equal(a.things.find(({ id }) => id === mine).size, 2);
  assert.deepEqual(await removal, { ok: true });
});

test("a page that starts without a hub plays alone, and brings its ship and things when there is one", async (t) => {
  const game = world(t);
  const a = await game.join();
  const proxy = await startProxy(nodes[0], { refusing: true });
  const b = await game.client({ hub: proxy.url }).join({ local: true });
  t.after(() => proxy.close());
  assert.ok(b.started && b.local && !b.online);
  b.me.set({ score: 5 });
  const rock = b.spawn("rock", { vx: 1, life: 100 });
  const starts = record(b, "start");
  proxy.set({ refusing: false });
  await becomes(() => [b.code, b.local, seen(a, b)?.score, ids(a), starts], [a.code, false, 5, [rock], []]);
  assert.equal(a.things[0].owner, b.me.id);
  assert.ok(a.things[0].x < 60);
});

test("things survive the loss of their room's node, and a removed one stays removed", async (t) => {
  const game = world(t);
  const maker = await game.join();
  const [a, b] = [await game.join(maker, on(1)), await game.join(maker, on(1))];
  const [inherited, removed] = [maker.spawn("rock"), maker.spawn("rock")];
  await until(() => b.things.length === 2);
  // A join is kept before its welcome, and with it these two.
  (await game.join(maker)).leave();
  await until(() => b.players.length === 3);
  const fresh = a.spawn("rock", { vx: 1 });
  assert.ok((await b.remove(removed)).ok);
  const resumes = [a, b].map((room) => record(room, "resume"));
  await nodes[0].kill();

  await until(() => resumes.every(({ length }) => length));
  const newcomer = await game.join(a, on(1));
  await becomes(() => [a, b, newcomer].map(ids), Array(3).fill([inherited, fresh].sort()));
});
