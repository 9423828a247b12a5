import assert from "node:assert/strict";
import { once } from "node:events";
import { after, before, describe, test } from "node:test";
import { WebSocket } from "ws";
import { becomes, countActions, sleep, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { every, gameOn, loadInRealm, record, spyingSocket } from "../support/clients.mjs";

let hub;
before(async () => {
  hub = await startHub({ args: ["--rate-up-ms", 1000] });
});
after(() => hub.kill());

const divs = (rates) => rates.map(({ div }) => div);

/** The host rewrites `bytes` of text every frame. */
function churn(t, host, bytes) {
  let count = 0;
  return every(t, 50, () => host.shared.set({ text: `${count++}`.padEnd(bytes, "x") }));
}

describe("drops and resumes", { concurrency: true }, () => {
  test("a resume beside the old, silent socket works at once, and that socket's late close does nothing", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const Spy = spyingSocket();
    const [guest, proxy] = await game.joinThrough(host, {}, { WebSocket: Spy });
    const [leaves, drops, resumes] = [record(host, "leave"), record(guest, "drop"), record(guest, "resume")];
    countActions(host);
    const closeOld = proxy.silence();
    guest.me.set({ x: 7 });
    assert.deepEqual(await guest.act("count"), { ok: true });
    closeOld();
    assert.deepEqual(await guest.act("count"), { ok: true });
    const joins = Spy.sent.filter((message) => message.includes('"join"'));
    assert.deepEqual([drops.length, resumes.length, joins.length, leaves.length, host.shared.count], [1, 1, 2, 0, 2]);
    await becomes(
      () => host.players.map(({ x, away }) => [x, away]),
      [
        [0, false],
        [7, false],
      ],
    );
  });

  test("a seat is held while the hub is out of reach, and the same room carries on", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const [guest, proxy] = await game.joinThrough(host);
    proxy.set({ refusing: true });
    proxy.cut();
    await until(() => !guest.online && host.players[1]?.away && proxy.dials() > 4);
    const starts = record(guest, "start");
    const old = guest.act("for the lobby");
    await host.start();
    host.shared.set({ level: 2 });
    proxy.set({ refusing: false });
    await until(() => guest.online && guest.shared.level === 2 && !host.players[1].away);
    assert.deepEqual([starts, (await old).ok], [[1], false]);
  });

  test("nobody resumes with another's id, and tokens reach only their owner", async (t) => {
    const game = gameOn(t, hub);
    const [Victim, Other] = [spyingSocket(), spyingSocket()];
    const victim = await game.join(null, { WebSocket: Victim });
    await game.join(victim, { WebSocket: Other });
    const { token } = JSON.parse(Victim.received.find((message) => message.includes('"welcome"')));
    const { id } = victim.me;
    const socket = new WebSocket(`${hub.url.replace("http", "ws")}/ws`);
    await once(socket, "open");
    const join = { ...JSON.parse(Other.sent[0]), person: id.padEnd(16), page: "someone-else", token: id, resume: true };
    socket.send(JSON.stringify(join));
    assert.equal((await once(socket, "close"))[0], 4004);
    assert.ok(victim.online && !Other.received.some((message) => message.includes(token)));
  });

  test("actions that a dying host applied but never answered count once, and its stale writes are undone", async (t) => {
    const game = gameOn(t, hub);
    const [host, proxy] = await game.joinThrough();
    const guest = await game.join(host);
    await startMatch(host, guest);
    countActions(guest);
    host.onAction = (_from, _name, index) => {
      if (index === 5) proxy.silence();
      host.shared.set({ count: (host.shared.count ?? 0) + 1, ...(index >= 5 && { stale: true }) });
    };
    host.on("drop", () => proxy.set({ refusing: true }) || proxy.cut());
    for (let index = 0; index < 5; index++) await guest.act("count", index);
    const verdicts = await Promise.all([5, 6, 7, 8, 9].map((index) => guest.act("count", index)));
    assert.ok(verdicts.every(({ ok }) => ok) && guest.isHost && host.shared.stale);
    host.shared.set({ count: 99 });
    proxy.set({ refusing: false });
    await until(() => host.online && !host.isHost);
    for (const room of [host, guest]) await becomes(() => ({ ...room.shared }), { count: 10 });
  });

  test("a lone host's writes, verdicts and result survive its own drop", async (t) => {
    const [host, proxy] = await gameOn(t, hub).joinThrough();
    await host.start();
    host.onAction = () => {
      proxy.cut();
      host.shared.set({ count: (host.shared.count ?? 0) + 1 });
      host.gameOver({ text: "Done" });
    };
    assert.deepEqual(await host.act("count"), { ok: true });
    await until(() => host.result?.text === "Done");
    assert.equal(host.shared.count, 1);
  });

  test("every action counts once while links are cut again and again", async (t) => {
    const game = gameOn(t, hub);
    const linked = [];
    while (linked.length < 3) linked.push(await game.joinThrough(linked[0]?.[0], { jitter: 20, seed: linked.length }));
    const rooms = linked.map(([room]) => room);
    await startMatch(...rooms);
    countActions(...rooms);
    const verdicts = [];
    for (let step = 1; step <= 300; step++) {
      verdicts.push(rooms[step % 3].act("count"));
      if (step % 25 === 0) linked[(step / 25) % 3][1].cut();
      await sleep(10);
    }
    assert.ok((await Promise.all(verdicts)).every(({ ok }) => ok));
    for (const room of rooms) await becomes(() => room.shared.count, 300);
  });

  test("what a delayed player sent for the last match does nothing in the next", async (t) => {
    const game = gameOn(t, hub);
    const [slow, proxy] = await game.joinThrough();
    const quick = await game.join(slow);
    await startMatch(slow, quick);
    countActions(slow, quick);
    slow.setVisible(false);
    proxy.set({ delay: 1000 });
    await until(() => quick.isHost);
    quick.gameOver();
    const started = quick.start();
    assert.ok(slow.isHost && slow.match === 1);
    slow.gameOver({ text: "late" });
    slow.me.set({ x: 5 });
    const verdict = slow.act("count");
    await started;
    assert.equal((await verdict).ok, false);
    await until(() => slow.match === 2);
    assert.deepEqual([quick.phase, quick.shared.count, quick.players[0].x], ["playing", undefined, 0]);
  });

  test("a hidden tab without timers keeps its socket, and gets no old effects on its return", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    let frozen = false;
    const throttled = (run, ms) => setInterval(() => frozen || run(), ms);
    const tab = await game.adopt(loadInRealm({ setInterval: throttled })).join({ code: host.code });
    const [effects, drops, echoes] = [record(tab, "fx"), record(tab, "drop"), record(host, "fx")];
    tab.setVisible(false);
    frozen = true;
    host.fx("old");
    await until(() => echoes.length);
    await sleep(11_500); // past the silence after which the hub gives a socket up
    frozen = false;
    await sleep(500);
    tab.setVisible(true);
    every(t, 100, () => host.fx("new"));
    await until(() => effects.length);
    assert.deepEqual([effects[0][1], drops.length], ["new", 0]);
  });

  test("a phone that wakes with a dead socket takes its seat again and measures the clock afresh", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const proxy = await startProxy(hub);
    let slept = 0;
    const sleepyClock = { now: () => performance.now() - slept + 600_000 };
    let asleepAt;
    const globals = {
      performance: { now: () => asleepAt ?? sleepyClock.now() },
      setInterval: (run, ms) => setInterval(() => asleepAt || run(), ms),
    };
    const phone = await game.adopt(loadInRealm(globals), { hub: proxy.url }).join({ code: host.code });
    t.after(() => proxy.close());
    // A first ping on a busy machine can leave either clock far off.
    await until(() => Math.abs(host.now - phone.now) < 0.1);
    const [drops, resumes] = [record(phone, "drop"), record(phone, "resume")];
    proxy.silence();
    asleepAt = sleepyClock.now();
    await sleep(4000);
    slept += sleepyClock.now() - asleepAt;
    asleepAt = undefined;
    const wokeAt = performance.now();
    assert.ok(host.now - phone.now > 3.5);
    await until(() => drops.length);
    t.diagnostic(`gave the socket up after ${Math.round(performance.now() - wokeAt)} ms`);
    let last = phone.now;
    await until(() => {
      assert.ok(phone.now >= last);
      last = phone.now;
      return Math.abs(host.now - last) < 0.03;
    });
    assert.deepEqual([resumes.length, host.players.length], [1, 2]);
  });

  test("clocks agree across a slow link and a fast one", async (t) => {
    const game = gameOn(t, hub);
    const [near] = await game.joinThrough(null, { delay: 10 });
    const [far] = await game.joinThrough(near, { delay: 150 });
    await until(() => Math.abs(near.now - far.now) < 0.03);
    assert.ok(far.rtt >= 300);
  });

  test("a large full copy on a slow link is not taken for silence", async (t) => {
    const game = gameOn(t, hub);
    const [host, witness] = await game.party(2);
    host.shared.set({ big: "x".repeat(480_000) });
    await until(() => witness.shared.big);
    const [guest, proxy] = await game.joinThrough(host, { bytesPerSecond: 38_000 }); // over 12 s
    assert.deepEqual([guest.shared.big.length, proxy.dials()], [480_000, 1]);
  });

  test("a drop-in page that wakes without a seat shows effects again", async (t) => {
    const game = gameOn(t, hub, { dropIn: true });
    const host = await game.join();
    class Forgotten extends WebSocket {
      send(data) {
        const resumes = `${data}`.includes('"resume":true');
        super.send(resumes ? JSON.stringify({ ...JSON.parse(data), page: "a forgotten page", token: "none" }) : data);
      }
    }
    const [phone, proxy] = await game.joinThrough(host, {}, { WebSocket: Forgotten });
    const [effects, rejoins] = [record(phone, "fx"), record(phone, "rejoin")];
    phone.setVisible(false);
    proxy.cut();
    phone.setVisible(true);
    await until(() => rejoins.length);
    host.fx("boom");
    await until(() => effects.length);
  });
});

describe("weak links", { concurrency: true }, () => {
  test("a reader who stops reading is slowed, caught up by one copy, and disturbs nobody", async (t) => {
    const game = gameOn(t, hub);
    const rooms = await game.party(7);
    const Spy = spyingSocket();
    const [reader, proxy] = await game.joinThrough(rooms[0], {}, { WebSocket: Spy });
    const rates = record(reader, "rate");
    const disturbances = rooms.flatMap((room) => [record(room, "rate"), record(room, "drop")]);
    countActions(rooms[0]);
    const stop = churn(t, rooms[0], 15_000);
    proxy.set({ bytesPerSecond: 0 });
    const readsAgain = sleep(2200);
    await sleep(200);
    const verdict = reader.act("count");
    await readsAgain;
    proxy.set({ bytesPerSecond: Infinity });
    assert.deepEqual(await verdict, { ok: true });
    await until(() => rates.length > 1 && reader.rate.div === 1);
    stop();
    await until(() => reader.shared.text === rooms[0].shared.text);
    t.diagnostic(`rates ${divs(rates)}`);
    assert.equal(rates[0].div, 2);
    assert.ok(Spy.received.filter((message) => message[0] === 5).length >= 2, "a second full copy");
    assert.deepEqual(disturbances.flat(), []);
    assert.doesNotMatch(hub.output(), /Exception/);
  });

  test("a page asks for half the frames when they come ever later, though the hub sees no queue", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const Spy = spyingSocket();
    const [guest, proxy] = await game.joinThrough(host, {}, { WebSocket: Spy });
    const rates = record(guest, "rate");
    churn(t, host, 500);
    proxy.set({ bytesPerSecond: 5000 });
    const throttledAt = performance.now();
    await until(() => Spy.sent.includes('{"t":"rate","div":2}'));
    t.diagnostic(`asked after ${Math.round(performance.now() - throttledAt)} ms`);
    await until(() => rates.length);
    assert.deepEqual(rates[0], { div: 2, every: 100 });
  });

  test("the hub slows a link that carries half of what the room sends, and steps back up", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const Spy = spyingSocket();
    const [guest, proxy] = await game.joinThrough(host, {}, { WebSocket: Spy });
    // Only the hub's own reading is on trial here.
    const [socket] = Spy.sockets;
    const send = socket.send.bind(socket);
    socket.send = (data) => `${data}`.startsWith('{"t":"rate"') || send(data);
    churn(t, host, 12_000);
    proxy.set({ bytesPerSecond: 120_000 });
    const throttledAt = performance.now();
    await until(() => guest.rate.div > 1);
    t.diagnostic(`slowed after ${Math.round(performance.now() - throttledAt)} ms`);
    proxy.set({ bytesPerSecond: Infinity });
    await until(() => guest.rate.div === 1);
    assert.equal(proxy.dials(), 1);
  });

  test("a far but steady link keeps the full rate", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const [guest] = await game.joinThrough(host, { delay: 400, jitter: 30 });
    const [rates, frames] = [record(guest, "rate"), record(guest, "frame")];
    churn(t, host, 100);
    await until(() => frames.length > 70);
    assert.deepEqual(rates, []);
  });
});
