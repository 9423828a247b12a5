import assert from "node:assert/strict";
import { getEventListeners } from "node:events";
import { readFileSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { WebSocket } from "ws";
import { becomes, countActions, sleep, startMatch, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { freePorts, startHub } from "../../../../tools/harness/hub.mjs";
import { fakeStorage, gameOn, loadInRealm, record, spyingSocket } from "../support/clients.mjs";

const ids = (room) => Array.from(room.players, ({ id }) => id);

let hub;
before(async () => {
  hub = await startHub();
});
after(() => hub.kill());

describe("joining and leaving", { concurrency: true }, () => {
  test("a join that is cleaned up and made again at once, as in React's StrictMode, ends in one open seat", async (t) => {
    for (const way of ["code", "key"]) {
      const game = gameOn(t, hub);
      const friend = await game.client().join(way === "key" ? { key: "table" } : {});
      const request = { [way]: way === "key" ? "table" : friend.code };
      const client = game.client();
      const enter = async () => await client.join(request);
      const first = enter();
      first.then((room) => room.leave());
      const second = await enter();
      assert.equal((await first).closed.code, 1000);
      await becomes(() => [ids(friend), ids(second)], Array(2).fill([friend.me.id, second.me.id]));
      assert.equal(second.closed, null);
    }
  });

  test("a new room is public, and a typed code or a pasted link leads into it", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.client().join({ name: " Ada " });
    assert.match(host.code, /^[A-HJ-NP-Z2-9]{6}$/);
    assert.deepEqual(
      [host.isHost, host.isPrivate, host.online, host.match, host.me.name],
      [true, false, true, 0, "Ada"],
    );
    const [joins, leaves] = [record(host, "join"), record(host, "leave")];
    const typed = await game.client().join({ code: host.code.toLowerCase().replace(/.../, "$& - ") });
    const linked = await game.client().join({ code: `https://example.org/tag/?room=${host.code}#top` });
    await becomes(() => joins.map(({ id }) => id), [typed.me.id, linked.me.id]);
    const closes = record(typed, "close");
    typed.me.set({ x: 4 });
    typed.leave();
    await becomes(() => leaves.map(({ id, x }) => [id, x]), [[typed.me.id, 4]]);
    assert.deepEqual(
      closes.map(({ code }) => code),
      [1000],
    );
    assert.equal((await typed.act("late")).ok, false);
  });

  test("a code that no room has makes a private room", async (t) => {
    const room = await gameOn(t, hub).client().join({ code: "new-2345" });
    assert.deepEqual([room.code, room.isPrivate, room.madeFromCode], ["NEW2345", true, true]);
  });

  test("a refused join names its cause and leaves the client where it was", async (t) => {
    const game = gameOn(t, hub, { max: 1 });
    const { code } = await game.join();
    const client = game.client();
    const mine = await client.join();
    await assert.rejects(client.join({ code }), { code: "full" });
    await assert.rejects(client.join({ code, spec: { ...game.spec, version: "2" } }), { code: "mismatch" });
    await assert.rejects(client.join({ code: "ABC0" }), { code: "bad-code", message: /"0"/ });
    const [port] = await freePorts(1);
    await assert.rejects(game.client({ hub: `http://127.0.0.1:${port}` }).join(), { code: "offline" });
    assert.equal(client.room, mine);
    assert.ok(mine.online);
  });

  test("a client keeps its id from room to room, and leaves the old one", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const client = game.client();
    const first = await client.join({ code: host.code });
    assert.equal(await client.join({ code: host.code }), first);
    first.leave();
    const again = await client.join({ code: host.code });
    assert.equal(again.me.id, first.me.id);
    assert.equal((await client.join()).me.id, first.me.id);
    assert.equal(again.closed.code, 1000);
    await becomes(() => ids(host), [host.me.id]);
  });

  test("of a hundred who join a room of eight at once, seven get in and all rosters agree", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const results = await Promise.allSettled(Array.from({ length: 99 }, () => game.join(host)));
    assert.equal(results.filter(({ reason }) => reason?.code === "full").length, 92);
    await until(() => host.players.length === 8);
    for (const { value } of results) if (value) await becomes(() => ids(value), ids(host));
  });

  test("a second tab is a second player; a duplicated one takes the seat once", async (t) => {
    const game = gameOn(t, hub);
    const [localStorage, sessionStorage] = [fakeStorage(), fakeStorage()];
    const Spy = spyingSocket();
    const tab = (session, through) => game.adopt(loadInRealm({ localStorage, sessionStorage: session }), through);
    const first = await tab(sessionStorage, { WebSocket: Spy }).join();
    const second = await tab(fakeStorage()).join({ code: first.code });
    assert.notEqual(second.me.id, first.me.id);
    const duplicate = await tab(fakeStorage(sessionStorage.items)).join({ code: first.code });
    assert.equal(duplicate.me.id, first.me.id);
    await until(() => first.closed?.code === 4003);
    await sleep(500);
    assert.deepEqual([Spy.sockets.length, duplicate.online, second.players.length], [1, true, 2]);
  });

  test("a page reports being hidden, shown and closed, and stops listening once it has left", async (t) => {
    const [window, document] = [new EventTarget(), Object.assign(new EventTarget(), { visibilityState: "visible" })];
    const page = loadInRealm({ document, AbortController, addEventListener: window.addEventListener.bind(window) });
    const Spy = spyingSocket();
    const room = await gameOn(t, hub).adopt(page, { WebSocket: Spy }).join();
    const show = (visibilityState) =>
      Object.assign(document, { visibilityState }).dispatchEvent(new Event("visibilitychange"));
    const fire = (type, persisted) => window.dispatchEvent(Object.assign(new Event(type), { persisted }));
    show("hidden");
    show("visible");
    fire("pagehide", true);
    fire("pageshow", true);
    fire("pagehide", false);
    show("hidden");
    const told = Spy.sent.filter((message) => message.includes('"t":"presence"')).map((text) => JSON.parse(text).state);
    assert.deepEqual(told, ["hidden", "visible", "hidden", "visible", "closing"]);
    room.leave();
    assert.deepEqual(getEventListeners(document, "visibilitychange"), []);
  });

  test("a removed player cannot come back", async (t) => {
    const game = gameOn(t, hub);
    const host = await game.join();
    const client = game.client();
    const guest = await client.join({ code: host.code });
    guest.kick(host.me.id);
    host.kick(guest.me.id);
    await until(() => guest.closed?.code === 4005);
    await assert.rejects(client.join({ code: host.code }), { code: "kicked" });
    await becomes(() => ids(host), [host.me.id]);
  });

  test("teams are even, can be switched before the start, and a latecomer joins the smaller", async (t) => {
    const game = gameOn(t, hub, { teams: 2 });
    const [a, b] = await game.party(2);
    assert.deepEqual(a.teams, [[a.me.id], [b.me.id]]);
    for (const room of [a, b]) room.chooseTeam(0);
    b.rename("Bo");
    await until(() => a.players[1].name === "Bo" && a.teams[0].length === 2);
    await startMatch(a, b);
    assert.equal((await game.join(a)).me.team, 1);
  });

  test("a start needs its players, watchers cannot act, and playing again rotates the seats", async (t) => {
    const game = gameOn(t, hub, { seats: 2, countdown: 3 });
    const a = await game.join();
    await assert.rejects(a.start(), /1 more player/);
    const [b, watcher] = [await game.join(a), await game.join(a)];
    await assert.rejects(b.start(), /Only the host/);
    countActions(a);
    await startMatch(a, b, watcher);
    assert.ok(a.startsAt > a.now - 20 && a.startsAt < a.now + 3.5 && a.startsAt === b.startsAt);
    assert.deepEqual([watcher.seats, watcher.me.seat], [[a.me.id, b.me.id], null]);
    assert.match((await watcher.act("move")).reason, /Watchers/);
    const results = record(watcher, "over");
    a.shared.set({ last: Math.PI });
    a.gameOver(b.me.id);
    a.gameOver({ text: "too late" });
    await becomes(() => results, [{ winner: b.me.id }]);
    assert.deepEqual([watcher.shared.last, watcher.started], [Math.PI, false]);
    await startMatch(a, watcher);
    assert.ok(watcher.seats.includes(watcher.me.id));
    assert.deepEqual({ ...watcher.shared }, {});
  });

  test("host and successor leaving together give two leave events and a living host", async (t) => {
    const [a, b, c, d] = await gameOn(t, hub).party(4);
    const leaves = record(d, "leave");
    countActions(c, d);
    a.leave();
    b.leave();
    await until(() => leaves.length === 2 && c.isHost && d.hostId === c.me.id);
    assert.deepEqual(await d.act("count"), { ok: true });
  });

  test("duty leaves a hidden host with its last writes, and does not come back", async (t) => {
    const [a, b] = await gameOn(t, hub).party(2);
    const hosts = record(a, "host");
    a.shared.set({ turn: 3 });
    a.notes.set({ dealt: true });
    a.setVisible(false);
    await until(() => b.isHost && !a.isHost);
    assert.deepEqual([b.shared.turn, b.notes.dealt, a.notes.dealt], [3, true, undefined]);
    a.setVisible(true);
    b.shared.set({ turn: 4 });
    await until(() => a.shared.turn === 4);
    assert.deepEqual(hosts, [b.me.id]);
  });

  test("a malformed message closes that socket with a reason, and nothing else", async (t) => {
    const game = gameOn(t, hub);
    const [host, guest] = await game.party(2);
    countActions(host);
    for (const garbage of ["{not json", Uint8Array.of(1, 0, 0, 0x41, 0, 0xff), Uint8Array.of(99)]) {
      const Spy = spyingSocket();
      const sender = await game.join(host, { WebSocket: Spy });
      Spy.sockets[0].send(garbage);
      await until(() => sender.closed);
      assert.ok(sender.closed.code === 4001 && sender.closed.reason);
    }
    assert.deepEqual(await guest.act("count"), { ok: true });
  });
});

describe("actions and effects", { concurrency: true }, () => {
  test("the reference's example runs", async () => {
    const [, example] = /```js\n(.*?)```/s.exec(readFileSync("docs/room.md", "utf8"));
    const printed = [];
    const run = new (async () => {}).constructor("tickcli", "hub", "WebSocket", "console", example);
    await run(tickcli, hub.url, WebSocket, { log: (value) => printed.push(value) });
    assert.deepEqual(printed, [5]);
  });

  test("a verdict comes after its writes, and only the host gets the data", async (t) => {
    const game = gameOn(t, hub);
    const [host, guest] = await game.party(2);
    const Spy = spyingSocket();
    const other = await game.join(host, { WebSocket: Spy });
    host.onAction = (from, name, data) => {
      host.shared.set({ by: from, name });
      return data.word === "PRIVATE" && data.gap === null;
    };
    assert.deepEqual(await guest.act("say", { word: "PRIVATE", gap: null }), { ok: true });
    assert.deepEqual({ ...guest.shared }, { by: guest.me.id, name: "say" });
    assert.deepEqual(await host.act("other", {}), { ok: false });
    assert.match((await guest.act("say", "x".repeat(16 * 1024))).reason, /limit is 16 KB/);
    await until(() => other.shared.name === "say");
    assert.ok(!Spy.received.some((message) => message.includes("PRIVATE")));
  });

  test("a host without rules refuses with a reason instead of leaving the sender waiting", async (t) => {
    const [host, guest] = await gameOn(t, hub).party(2);
    assert.deepEqual(await guest.act("count"), { ok: false, reason: "The host has no onAction." });
    countActions(host);
    assert.deepEqual(await guest.act("count"), { ok: true });
  });

  test("a burst past what the hub holds is slowed, and keeps its order", async (t) => {
    const [host, guest] = await gameOn(t, hub).party(2);
    const order = [];
    host.onAction = (_from, _name, { index }) => order.push(index);
    const indexes = Array.from({ length: 3000 }, (_, index) => index);
    const padding = (index) => (index < 60 ? "x".repeat(16_000) : "");
    const verdicts = await Promise.all(indexes.map((index) => guest.act("next", { index, padding: padding(index) })));
    assert.ok(verdicts.every(({ ok }) => ok));
    assert.deepEqual(order, indexes);
  });

  test("an effect reaches everyone once, but no latecomer", async (t) => {
    const game = gameOn(t, hub);
    const [a, b] = await game.party(2);
    const seen = [record(a, "fx"), record(b, "fx")];
    assert.throws(() => b.fx("boom", "x".repeat(2048)), /limit is 2 KB/);
    b.fx("boom", { x: 1 });
    await until(() => seen.every((effects) => effects.length));
    seen.push(record(await game.join(a), "fx"));
    a.fx("end");
    const [boom, end] = [
      [b.me.id, "boom", { x: 1 }],
      [a.me.id, "end", null],
    ];
    await becomes(() => seen, [[boom, end], [boom, end], [end]]);
  });

  test("effects past the limit are dropped on the page, with one warning that names it", async (t) => {
    const warnings = [];
    const room = await gameOn(t, hub)
      .adopt(loadInRealm({ console: { warn: (text) => warnings.push(text) } }))
      .join();
    const effects = record(room, "fx");
    for (let count = 0; count < 100; count++) room.fx("boom", "x".repeat(2042));
    await until(() => effects.length === 32);
    assert.equal(warnings.length, 1);
    assert.match(warnings[0], /"boom".*48 KB a second/);
  });
});
