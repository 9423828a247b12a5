// What a game's callbacks can do on a referee, and what pages see of it.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { becomes, sleep, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { gameOn, record, spyingSocket } from "../support/clients.mjs";
import { labFiles, labOn, onReferee } from "../support/lab.mjs";
import { rawPage, section } from "../support/raw-page.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";

const WORLD = { dropIn: true, view: 100 };
const CUP = { cup: true };
const spec = { namespace: "lab", player: { x: "number", y: "number" } };

let hub;
before(async () => {
  const games = gamesFolder({
    ...labFiles("lab"),
    ...labFiles("turns", { steps: false }),
    ...labFiles("world", { multiplayer: WORLD }),
    ...labFiles("cup", { multiplayer: CUP }),
    "words/index.html": "<title>\n  Caf&#233; &amp; Words</title>",
    "words/referee.js": `import { Game as Imported } from "roomhub";
      import { first } from "./referee/pick.js";
      const { default: late } = await import("./referee/late.mjs");
      for (const slot of ["main", "duel"]) Imported({ slot, setup: (g) => g.shared.set({ slot, first, late }) });`,
    "words/referee/pick.js": `import words from "../referee/words.json" with { type: "json" };
      export const first = words[0];`,
    "words/referee/words.json": '\uFEFF["pear"]',
    "words/referee/late.mjs": "export default 7;",
  });
  hub = await startHub({ args: ["--games", games, "--auth-key", keyFile()], env: { A_SECRET: "the hub's" } });
});
after(() => hub.stop());

test("no page hosts, the leader starts, and the room is listed under the leader's name", async (t) => {
  const game = labOn(t, hub, "lab");
  const [ann, bob] = await game.party(2);
  for (const room of [ann, bob]) assert.deepEqual([room.refereed, room.isHost, room.hostId], [true, false, null]);
  await assert.rejects(bob.start(), /leader/);
  await startMatch(ann, bob);
  await becomes(() => bob.shared.count, 0);
  assert.throws(() => ann.shared.set({ count: 9 }), /Only the referee/);
  assert.match((await ann.save({})).reason, /Only the referee/);
  await becomes(async () => (await game.client().rooms()).map((row) => row.host), [ann.me.name]);

  const hosted = await gameOn(t, hub).join();
  assert.deepEqual([hosted.refereed, hosted.hostId], [false, hosted.me.id]);
});

test("the rules run as on a host who only watches, with no screen", async (t) => {
  const [ann, bob] = await labOn(t, hub, "lab").match(2);
  ann.fx("ping");
  const seen = await onReferee(bob, (g) => {
    g.me.set({ x: 5 });
    g.camera.follow(1, 2);
    g.sound("beep").stop();
    const flags = [g.isHost, g.hostId, g.refereed, g.late, g.el, g.me.x, g.me.seat, g.player(g.me.id) ?? null];
    return { flags, lang: g.lang, input: [g.axis(), g.button("a"), g.pressed("a"), g.key("a"), g.pointer.down], calls };
  });
  assert.deepEqual(seen, {
    flags: [true, null, true, false, null, 0, null, null],
    lang: "en",
    input: [{ x: 0, y: 0 }, false, false, false, false],
    calls: ["onHost empty", "setup", `onJoin ${ann.me.id}`, `onJoin ${bob.me.id}`],
  });
});

test("each room has its own variables and globals, which last from match to match", async (t) => {
  const game = labOn(t, hub, "lab");
  const [[one], [other]] = [await game.match(), await game.match()];
  await onReferee(one, (g) => {
    mine = globalThis.also = Array.prototype.even = "one's";
    g.gameOver();
  });
  const read = () => [mine, globalThis.also, [].even];
  assert.deepEqual(await onReferee(other, read), [null, null, null]);
  await until(() => one.phase === "over");
  await one.start();
  assert.deepEqual(await onReferee(one, read), ["one's", "one's", "one's"]);
  assert.deepEqual((await onReferee(one, () => calls)).slice(3, 5), ["onHost empty", "setup"]);
});

test("scripts have the standard tools, and no files, network, timers or environment", async (t) => {
  const [room] = await labOn(t, hub, "lab").match();
  const seen = await onReferee(room, (g) => {
    const escapes = [g.shared.set, structuredClone, console.log].map((given) => {
      try {
        return typeof given.constructor("return process")();
      } catch (error) {
        return error.name;
      }
    });
    return {
      text: new TextDecoder().decode(new TextEncoder().encode(structuredClone({ a: "é" }).a)),
      numbers: [performance.now() > 0, crypto.getRandomValues(new Uint32Array(4)).some(Boolean)],
      wasm: WebAssembly.validate(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)),
      lacks: ["process", "require", "fetch", "setTimeout", "document", "gc"].filter((name) => globalThis[name]),
      kinds: [Array, Object, class extends Array {}].map((kind) => g.players instanceof kind),
      escapes,
    };
  });
  assert.deepEqual(seen, {
    text: "é",
    numbers: [true, true],
    wasm: true,
    lacks: [],
    kinds: [true, true, false],
    escapes: ["EvalError", "EvalError", "EvalError"],
  });
});

test("referee.js imports modules and JSON, calls Game for each slot, and takes its name from the page", async (t) => {
  for (const slot of ["main", "duel"]) {
    const room = await gameOn(t, hub, { namespace: "café-words", slot, player: {} }).join();
    await room.start();
    await becomes(() => ({ ...room.shared }), { slot, first: "pear", late: 7 });
  }
});

test("steps come 60 to a second of the room's clock, while every tab is hidden too", async (t) => {
  const [room] = await labOn(t, hub, "lab").match();
  room.setVisible(false);
  await onReferee(room, () => {
    mine = [];
    eachStep = (g, dt) => {
      if (mine.push([g.now, dt]) < 30) return;
      g.shared.set({ steps: mine });
      g.gameOver({ text: "Time" });
    };
  });
  await becomes(() => room.result, { text: "Time" });
  const gaps = room.shared.steps.slice(1).map(([now], index) => now - room.shared.steps[index][0]);
  assert.deepEqual(new Set(room.shared.steps.map(([, dt]) => dt)), new Set([1 / 60]));
  assert.ok(Math.abs(gaps.sort((a, b) => a - b)[gaps.length >> 1] - 1 / 60) < 1e-6, `${gaps}`);
});

test("a game without steps sees players as they are when it is asked, and greets comings and goings", async (t) => {
  const game = labOn(t, hub, "turns");
  const [ann] = await game.match();
  await until(() => ann.shared.count === 0);
  const bob = await game.join(ann, { loop: true });
  const { id } = bob.me;
  bob.me.set({ x: 3 });
  bob.loop.ready();
  await until(() => ann.players[1]?.x === 3);
  assert.deepEqual(await onReferee(ann, (g) => g.players.map(({ x }) => x)), [0, 3]);
  bob.me.set({ x: 4 });
  bob.leave();
  await until(() => ann.players.length === 1);
  assert.deepEqual((await onReferee(ann, () => calls)).slice(3), [`onJoin ${id}`, `onLeave ${id} at 4 as undefined`]);
});

test("a refused or throwing action leaves nothing, and a throw is logged once with its place", async (t) => {
  const [room] = await labOn(t, hub, "lab").match();
  const effects = record(room, "fx");
  const fails = (g) => {
    g.shared.set({ count: 99 });
    g.fx("no");
    g.gameOver();
    throw new RangeError("a line\nthat a player typed");
  };
  for (let times = 0; times < 30; times++) assert.deepEqual(await room.act("run", `${fails}`), { ok: false });
  await onReferee(room, (g) => g.fx("yes", 1));
  assert.deepEqual([room.shared.count, room.phase, effects], [0, "playing", [["", "yes", 1]]]);
  await becomes(
    () => hub.output().match(/lab\/.*RangeError.*/g),
    ["lab/main.js:15: RangeError: a line that a player typed"],
  );
});

test("the rules spawn, see and remove things, and alone remove shots", async (t) => {
  const [ann, bob] = await labOn(t, hub, "lab").match(2);
  const coin = await onReferee(ann, (g) => g.spawn("coin", { x: 1 }));
  const shot = bob.spawn("shot", { vx: 1 });
  await until(() => ann.things.length === 2);
  assert.equal((await ann.remove(shot)).ok, false);
  assert.deepEqual(await onReferee(ann, (g) => g.shots.map(({ owner }) => owner)), [bob.me.id]);
  await onReferee(ann, (g) => {
    g.hit(g.shots[0]);
    g.change(g.things[0].id, { x: 2 });
  });
  await becomes(() => bob.things.map(({ id, x, owner }) => [id, x, owner]), [[coin, 2, ""]]);
  await onReferee(ann, (g) => void g.remove(g.things[0].id).then((won) => (mine = won)));
  await becomes(() => onReferee(ann, () => mine), { ok: true });
  await becomes(() => bob.things, []);
});

test("a drop-in world starts by itself, and its rules see what is far from everyone's view", async (t) => {
  const game = labOn(t, hub, "world", WORLD);
  const [ann, bob] = [await game.join(), await game.join()];
  assert.deepEqual([bob.code, bob.refereed], [ann.code, true]);
  bob.me.set({ x: 5000 });
  bob.spawn("rock", { x: 5000 });
  await becomes(() => onReferee(ann, (g) => [g.players[1]?.x, g.things.length]), [5000, 1]);
  assert.deepEqual(ann.things, []);
});

test("a cup goes from match to match on the referee's results", async (t) => {
  const rooms = await labOn(t, hub, "cup", CUP).match(3);
  const seated = () => rooms.find((room) => room.me.seat === 0);
  const watcher = rooms.find((room) => room.me.seat === null);
  assert.match((await watcher.act("count")).reason, /Watchers/);
  await onReferee(seated(), (g, from) => g.gameOver(from));
  await until(() => rooms.every((room) => room.match === 2));
  const winner = seated();
  await onReferee(winner, (g, from) => g.gameOver(from));
  await becomes(() => watcher.cup.champion, winner.me.id);
});

test("the rules save for the leader, and can start the next match", async (t) => {
  const client = labOn(t, hub, "lab").client();
  const room = await client.join();
  await room.start();
  await onReferee(room, (g) => {
    g.save({ level: 1 });
    g.save({ level: 2 }).then((verdict) => (mine = verdict));
  });
  await becomes(() => onReferee(room, () => mine), { ok: true });
  await room.act("run", `${(g) => void g.room.start()}`);
  await until(() => room.match === 2);

  const next = await client.join();
  await next.start({ resume: true });
  assert.deepEqual(await onReferee(next, (g) => [g.saved, g.savedVersion]), [{ level: 2 }, "1"]);
});

test("a token's claims reach the referee alone", async (t) => {
  const game = labOn(t, hub, "lab");
  const Spy = spyingSocket();
  const guest = await game.join(undefined, { WebSocket: Spy });
  const claims = { sub: "user-17", name: "Ann", rank: { league: "platinum" } };
  const ann = await game.join(guest, { token: jwt(claims) });
  const { id } = ann.me;
  await startMatch(guest, ann);
  await guest.act("count");
  assert.ok(!Spy.received.some((message) => /platinum|user-17/.test(`${message}`)));
  assert.deepEqual(await onReferee(guest, (g) => g.players.map((p) => g.user(p.id))), [
    null,
    { id: "user-17", claims },
  ]);
  assert.deepEqual([guest.user(id), ann.user(id), ann.user(guest.me.id), ann.user("nobody")], [{}, {}, null, null]);
  ann.leave();
  await becomes(async () => (await onReferee(guest, () => calls)).at(-1), `onLeave ${id} at 0 as user-17`);
});

/** Tries all that a host could do, under every epoch that there has been. */
async function forge(page) {
  for (let epoch = 0; epoch <= page.room.epoch + 1; epoch++) {
    const cheats = [section.sharedKey("count", 1000), section.secrets({}), section.over({ text: "Mine" })];
    page.send(1, page.room.match, epoch, cheats, section.verdict(1, 1), section.verdict(2, 1));
  }
  assert.equal((await page.ask({ save: { gold: 1000 } })).ok, false);
  assert.equal((await page.ask({ t: "start", match: page.room.match })).ok, false);
  assert.equal(await page.fate(), "open");
}

test("a page that ignores the SDK reads no other secret, writes nothing and neither ends nor restarts a match, however it joins", async (t) => {
  const bytes = [];
  const cheat = async (join) => {
    const page = await rawPage(t, hub, { spec, ...join, heard: (data) => bytes.push(data) });
    assert.equal(page.closed, null);
    return page;
  };
  const person = "the-same-person-every-time";
  const creator = await cheat({ person, page: "first-page", loop: true, isHost: true, refereed: false });
  const { code } = creator.room;
  const honest = await labOn(t, hub, "lab").join({ code });
  await creator.ask({ t: "start", match: 0, save: true });
  await until(() => honest.started);
  await onReferee(honest, (g, from) => g.secrets.set({ [from]: "HONEST", [g.leaderId]: "CHEATS", deck: "DECKED" }));
  // With the only honest page hidden, any of these would be made the host.
  honest.setVisible(false);
  await forge(creator);
  const { token, owner } = creator.heard.find(({ t }) => t === "welcome");
  await forge(await cheat({ code, person, token, owner, page: "first-page", resume: true, dial: 1 }));
  await forge(await cheat({ code, person, token, page: "reloaded-page" }));
  await forge(await cheat({ code, id: honest.me.id, anyRoom: true }));
  await sleep(100);

  const heard = Buffer.concat(bytes);
  assert.deepEqual(
    ["CHEATS", "HONEST", "DECKED", "greeted"].map((word) => heard.includes(word)),
    [true, false, false, false],
  );
  assert.deepEqual(await onReferee(honest, (g) => [g.shared.count, g.secrets.deck]), [0, "DECKED"]);
  assert.deepEqual([honest.me.secret, honest.match, honest.phase], ["HONEST", 1, "playing"]);
});

test("nothing that a page sends chooses other rules", async (t) => {
  for (const how of [{}, { alone: true }, { private: true }, { code: "QQQQ" }]) {
    const page = await rawPage(t, hub, { spec, ...how });
    assert.deepEqual([page.room.refereed, page.room.host], [true, ""]);
    page.say({ t: "leave" });
    await until(() => page.closed);
  }
  const others = [{ version: "2" }, { slot: "other" }, { max: 9 }, { dropIn: true }, { player: {} }];
  for (const other of others) {
    for (const how of [{}, { alone: true }, { code: "RRRR" }]) {
      assert.match((await rawPage(t, hub, { spec: { ...spec, ...other }, ...how })).closed, /^4008 .*referee/);
    }
  }
  // A room's only member may reopen it for another version, but only for one of the referee's.
  const person = "the-same-person-every-time";
  const first = await rawPage(t, hub, { spec, person });
  const { token } = first.heard.find(({ t }) => t === "welcome");
  const again = await rawPage(t, hub, { spec: { ...spec, version: "2" }, person, token, code: first.room.code });
  assert.match(again.closed, /^4008/);
  assert.equal(await first.fate(), "open");
});
