// The built script where there is no hub: how it loads, what it checks in the page, and its one-player room.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { gzipSync } from "node:zlib";
import { SCRIPT, tickcli, until } from "../../../../tools/harness/clients.mjs";
import { fakeStorage, loadInRealm, record } from "../support/clients.mjs";

const spec = { namespace: "solo", player: { x: [0, 10] } };
const playOffline = (client, options) => client.join({ local: true, spec: { ...spec, ...options } });
const plain = (value) => JSON.parse(JSON.stringify(value));

test("it can be imported, and leaves no timer behind", () => {
  const program = `
    const { default: imported } = await import(${JSON.stringify(SCRIPT)});
    const room = await imported.join({ local: true, spec: { namespace: "a", player: { x: Number } } });
    room.me.set({ x: 1 });
    await room.start();
    room.me.set({ x: 2 });
    room.leave();
    console.log(imported === globalThis.tickcli, process.getActiveResourcesInfo().includes("Timeout"));`;
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" }),
    "true false\n",
  );
});

test("it can be evaluated with code put after it", () => {
  const program = `console.log(typeof new Function(fs.readFileSync(${JSON.stringify(SCRIPT)}) + ";return tickcli")().create)`;
  assert.equal(execFileSync(process.execPath, ["-e", program], { encoding: "utf8" }), "function\n");
});

test("with game.js it stays under 55 KB gzipped", () => {
  const [room, game] = [SCRIPT, SCRIPT.replace(/room\.js$/, "game.js")].map(
    (path) => gzipSync(readFileSync(path)).length,
  );
  assert.ok(room + game < 55_000, `${room} + ${game} bytes`);
});

test("both are ASCII, since a page without a charset reads them in its own encoding", () => {
  for (const path of [SCRIPT, SCRIPT.replace(/room\.js$/, "game.js")]) {
    assert.ok(
      readFileSync(path).every((byte) => byte < 128),
      path,
    );
  }
});

test("Game can be called with new", () => {
  const script = readFileSync(SCRIPT.replace(/room\.js$/, "game.js"), "utf8");
  assert.throws(
    () => runInNewContext(`${script}new Game({})`, { document: {}, addEventListener() {} }),
    /needs <script/,
  );
});

test("the source maps lead from a message to the line that has it", () => {
  const messages = { "room.js": "That link has no room code in it.", "game.js": "Game needs an object of options." };
  for (const [name, message] of Object.entries(messages)) {
    const path = SCRIPT.replace(/room\.js$/, name);
    const map = JSON.parse(readFileSync(`${path}.map`, "utf8"));
    const lines = readFileSync(path, "utf8").split(message)[0].split("\n");
    const found = new SourceMap(map).findEntry(lines.length - 1, lines.at(-1).length - 1);
    const line = map.sourcesContent[map.sources.indexOf(found.originalSource)].split("\n")[found.originalLine];
    assert.ok(line.startsWith(`"${message}"`, found.originalColumn), line);
  }
});

test("the default hub is where the script came from", async () => {
  const addresses = {
    "http://hub.example/room.js": "ws://hub.example/ws",
    "https://hub.example/a/b/games/tag/room.js?v=2": "wss://hub.example/a/b/ws",
    "https://hub.example/minigames/tag/room.js": "wss://hub.example/minigames/tag/ws",
    "file:///home/me/game/room.js": undefined,
  };
  for (const [src, expected] of Object.entries(addresses)) {
    let dialled;
    class Refusing {
      constructor(url) {
        dialled = url;
        throw new Error("blocked");
      }
    }
    const page = loadInRealm({ document: { currentScript: { src } }, WebSocket: Refusing });
    await assert.rejects(page.join({ spec }), { code: "offline" });
    assert.equal(dialled, expected);
  }
});

test("codes are read as people type and paste them", () => {
  const typed = [
    "abc234",
    " ABC-234\n",
    "a b c – 2 3 4",
    "ＡＢＣ２３４",
    "Join me: (https://hub.example/?a=1&room=abc234).",
  ];
  for (const text of typed) assert.equal(tickcli.parseCode(text), "ABC234");
  const wrong = {
    abco23: /"O"/,
    ABC_23: /"_"/,
    ABC: /4 to 8/,
    ABCDEFGHJ: /4 to 8/,
    "https://hub.example/": /no room code/,
  };
  for (const [text, message] of Object.entries(wrong))
    assert.throws(() => tickcli.parseCode(text), { code: "bad-code", message });
});

test("a wrong spec names the option, and the nearest one or its limit", () => {
  const tooMany = Object.fromEntries(Array.from({ length: 33 }, (_, index) => [`f${index}`, Number]));
  const wrong = [
    [{ maxPlayers: 4 }, /"maxPlayers".*"max"/],
    [{ taems: 2 }, /"taems".*"teams"/],
    [{ max: 65 }, /max must be at most 64, 256 with dropIn, or 1000 with dropIn and a view/],
    [{ min: 9 }, /min must be .* 1 to 8/],
    [{ player: { x: [5, 1] } }, /player\.x must be/],
    [{ player: { name: String } }, /player\.name/],
    [{ player: tooMany }, /at most 32/],
    [{ namespace: "" }, /namespace/],
  ];
  for (const [options, message] of wrong)
    assert.throws(() => tickcli.create({ spec: { ...spec, ...options } }), message);
});

test("the one-player room plays a match as a hub's would", async () => {
  const room = await playOffline(tickcli.create(), { seats: 1, teams: 2, countdown: 3 });
  const { id } = room.me;
  const [effects, results] = [record(room, "fx"), record(room, "over")];
  assert.deepEqual(
    [room.local, room.online, room.isHost, room.seats, room.teams],
    [true, false, true, [id], [[id], []]],
  );
  const unanswered = room.act("before the start");
  await room.start();
  assert.ok(room.started && room.startsAt > room.now && !(await unanswered).ok);
  room.onAction = (from, name) => room.secrets.set({ [from]: name }) ?? name === "yes";
  assert.deepEqual([await room.act("no"), await room.act("yes"), room.me.secret], [{ ok: false }, { ok: true }, "yes"]);
  assert.deepEqual(await room.remove(room.spawn("shot")), { ok: true });
  room.me.set({ x: 3 });
  room.fx("boom");
  room.gameOver(id);
  await until(() => results.length);
  assert.deepEqual([effects, results, (await room.act("yes")).ok], [[[id, "boom", null]], [{ winner: id }], false]);
  await room.start();
  assert.deepEqual([room.match, room.me.x, room.me.secret, room.result], [2, 0, undefined, null]);
  await assert.rejects((await playOffline(tickcli.create(), { min: 2 })).start(), /needs 2 players/);
});

test("a refused write changes nothing, and own fields cannot be assigned", async () => {
  const room = await playOffline(tickcli.create());
  assert.throws(() => room.shared.set({ a: 1, b: Number.NaN }), /shared\.b/);
  assert.throws(() => room.shared.set({ a: 1, set: 2 }), /shared\.set/);
  assert.throws(() => room.me.set({ x: 1, y: 1 }), /me\.y/);
  assert.throws(() => Object.assign(room.me, { x: 1 }), /me\.set/);
  assert.deepEqual([structuredClone(room.shared), room.me.x], [{}, 0]);
  for (let count = 0; count < 256; count++) room.spawn("rock");
  assert.throws(() => room.spawn("rock"), /limit is 256/);
  room.leave();
});

test("a name over 24 characters is refused with its limit", async () => {
  const [client, longest] = [tickcli.create(), "😀".repeat(24)];
  const refusal = { code: "denied", message: /24 characters/ };
  await assert.rejects(client.join({ local: true, spec, name: `${longest}!` }), refusal);
  const room = await client.join({ local: true, spec, name: ` ${longest} ` });
  assert.throws(() => room.rename("n".repeat(25)), refusal);
  assert.equal(room.me.name, longest);
});

test("inside a fixed step, things are where they were at that step's time", async () => {
  const room = await playOffline(tickcli.create());
  const at = Math.ceil(room.now);
  const places = [];
  room.loop.step(at, () => room.spawn("shot", { x: 0, vx: 100 }));
  for (const later of [0.25, 0.5]) room.loop.step(at + later, () => places.push(room.things[0].x));
  assert.deepEqual(places, [25, 50]);
});

test("a listener or a rule that throws is reported, and breaks nothing", async () => {
  const reported = [];
  const room = await playOffline(loadInRealm({ reportError: ({ message }) => reported.push(message) }));
  room.on("start", () => assert.fail("listener"));
  const starts = record(room, "start");
  room.onAction = () => assert.fail("rule");
  await room.start();
  assert.deepEqual([starts, (await room.act("move")).ok, reported], [[1], false, ["listener", "rule"]]);
});

test("offline too, a match that was started with save: false leaves the save alone", async () => {
  const room = await playOffline(tickcli.create());
  await room.start();
  assert.equal((await room.save({ level: 2 })).ok, true);
  await room.start({ save: false });
  assert.deepEqual(await room.save({ level: 0 }), { ok: false, reason: "No match that saves has been started." });
  await room.start({ resume: true });
  assert.deepEqual(plain(room.saved), { level: 2 });
  room.leave();
});

test("an offline save outlives the page, and blocked storage says that it will not", async () => {
  const localStorage = fakeStorage();
  assert.equal((await (await playOffline(loadInRealm({ localStorage }))).save({ level: 2 })).ok, true);
  const later = await playOffline(loadInRealm({ localStorage }), { version: "2" });
  assert.equal(await later.hasSave(), true);
  await later.start({ resume: true });
  assert.deepEqual([plain(later.saved), later.savedVersion], [{ level: 2 }, "1"]);

  const blocked = new Proxy({}, { get: () => assert.fail("blocked") });
  const forgetful = await playOffline(loadInRealm({ localStorage: blocked }));
  assert.match((await forgetful.save({})).reason, /blocked/);
  assert.match(forgetful.unsaved, /blocked/);
});
