// "roomhub/test" itself. hub/test-entry.test.mjs compares it with a hub.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { play } from "../../../main/ts/package/test.ts";

const XY = { x: [0, 1000], y: [0, 1000] };

/** Returns the first file's path. */
function written(t: TestContext, files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "roomhub-rules-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, Object.keys(files)[0]);
}

function started(rules, names = ["Ann"], options = {}) {
  const game = play(rules, options);
  const players = names.map((name) => game.join(name));
  game.start();
  return [game, ...players] as const;
}

test("a refused action takes back its writes, effects, things, save, rewards and result", () => {
  const [game, ann] = started({
    save: true,
    boards: { best: {} },
    onAction(g, from, _name, accepts) {
      g.shared.set({ done: true });
      g.secrets.set({ [from]: 1 });
      g.fx("done", 2);
      g.spawn("flag");
      g.save(3);
      g.earn(from, { coins: 4 });
      g.score("best", from, 5);
      g.gameOver(from);
      return accepts;
    },
  });
  const { id } = ann;
  const state = () => [game.shared, game.secrets, game.effects, game.things.length, game.save, ann.profile];
  assert.deepEqual(ann.act("try", false), { ok: false });
  assert.deepEqual([...state(), game.board("best"), game.result], [{}, {}, [], 0, null, {}, [], null]);
  assert.deepEqual(ann.act("try", true), { ok: true });
  assert.deepEqual(state(), [{ done: true }, { [id]: 1 }, [{ from: "", name: "done", data: 2 }], 1, 3, { coins: 4 }]);
  assert.deepEqual([game.board("best"), game.result], [[{ name: "Ann", value: 5 }], { winner: id }]);
  assert.deepEqual(ann.act("try", true), { ok: false, reason: "No match is running." });
});

test("ranges clamp, and limits refuse or throw", () => {
  const [game, ann] = started({
    multiplayer: { player: XY },
    onAction: (g) => g.shared.set({ text: "x".repeat(600_000) }),
  });
  ann.set({ x: 5000, y: -1 });
  assert.deepEqual([ann.me.x, ann.me.y], [1000, 0]);
  assert.throws(() => ann.set({ z: 1 }), /me.z is not declared/);
  assert.match(ann.act("big", "x".repeat(100_000)).reason, /action's data/);
  assert.throws(() => ann.act("grow"), /512 KB/);
  assert.deepEqual(game.shared, {});
});

test("every step runs once, after the countdown, for an hour", () => {
  let steps = 0;
  const [game] = started({ multiplayer: { countdown: 3 }, host: () => void steps++ });
  game.step(3);
  assert.equal(steps, 0);
  game.step();
  assert.equal(steps, 1);
  game.step(3600);
  assert.equal(steps, 1 + 3600 * 60);
  assert.equal(
    game.stepUntil(() => steps === 31 + 3600 * 60),
    0.5,
  );
  assert.throws(() => game.stepUntil(() => game.result, 1), /within 1 s of play: .*game.result/);
  assert.throws(() => game.step(-1), /0 or more/);
});

test("controls reach the game's update and onPointer, and a press lasts one step", () => {
  const seen = [];
  const [game, ann] = started({
    buttons: [{ id: "fire" }],
    update: (g) => void seen.push([g.axis(), g.button("fire"), g.pressed("fire"), g.key("f"), g.pointer.down]),
    onPointer: (g, x, y) => g.act("at", [x, y]),
    onAction: (g, _from, _name, at) => g.shared.set({ at }),
  });
  ann.hold({ x: 3, y: 4, buttons: ["fire"], keys: ["f"] });
  game.step(2 / 60);
  ann.hold();
  ann.press("fire");
  ann.tap(7, 8);
  assert.deepEqual(game.shared, { at: [7, 8] });
  game.step(2 / 60);
  assert.deepEqual(seen, [
    [{ x: 0.6, y: 0.8 }, true, true, true, false],
    [{ x: 0.6, y: 0.8 }, true, false, true, false],
    [{ x: 0, y: 0 }, true, true, false, true],
    [{ x: 0, y: 0 }, false, false, false, false],
  ]);
  assert.throws(() => ann.press("jump"), /not among the game's buttons/);
});

test("each input moves a player once, through a move of the rules, and outweighs update until the next hold", () => {
  const [game, ann] = started({
    multiplayer: { player: XY, input: { x: [-1, 1] } },
    update: (g) => g.input({ x: g.axis().x }),
    move: (_g, { x, input }) => ({ x: x + input.x }),
  });
  ann.input({ x: 9 });
  game.step(1);
  game.moveRules();
  game.step(1);
  assert.equal(ann.me.x, 120);
  ann.hold({ x: -1 });
  game.step(0.5);
  assert.equal(ann.me.x, 90);
});

test("the input that waits in a game with simulate outlasts a move of the rules", () => {
  let made = 0;
  const [game, ann] = started({
    multiplayer: { player: XY, input: { x: [0, 1] } },
    update: (g) => g.input({ x: +(made++ < 60) }),
    move: (_g, { x, input }) => ({ x: x + input.x }),
    simulate() {},
  });
  game.step(0.5);
  assert.equal(ann.me.x, 29);
  game.moveRules();
  game.step(1);
  assert.equal(ann.me.x, 60);
});

test("things move and end by the clock in a game that has no steps", () => {
  const [game, ann] = started({ setup: (g) => g.isHost && g.shoot({ x: 0, y: 0, vx: 100 }) });
  game.step(1.5);
  assert.deepEqual([game.things[0].x, ann.sees.things[0].x].map(Math.round), [150, 150]);
  game.step(1);
  assert.deepEqual(game.things, []);
});

test("a page has its own secret and profile, and no other", () => {
  const game = play({
    setup: (g) => g.secrets.set({ deck: [1], ...Object.fromEntries(g.players.map(({ id, name }) => [id, name])) }),
    update: (g) => g.fx("mine", [g.me.secret, g.players.map(({ id }) => g.profile(id).hat ?? null)]),
  });
  const [ann, bo] = [game.join("Ann", { profile: { hat: "red" } }), game.join("Bo")];
  game.start();
  game.step();
  assert.deepEqual([ann.sees.secrets, bo.sees.secrets], [{ [ann.id]: "Ann" }, { [bo.id]: "Bo" }]);
  assert.deepEqual(game.secrets.deck, [1]);
  assert.deepEqual(game.effects, [
    { from: ann.id, name: "mine", data: ["Ann", ["red", null]] },
    { from: bo.id, name: "mine", data: ["Bo", [null, null]] },
  ]);
});

test("the rules see users, choices, settings and teams, and the lobby's limits hold", () => {
  const multiplayer = {
    min: 2,
    max: 3,
    teams: 2,
    lateJoin: false,
    settings: { laps: { range: [1, 5] } },
    choices: { hat: { options: ["none", "red"] } },
  };
  const setup = (g) =>
    g.shared.set({ laps: g.settings.laps, who: g.players.map((p) => [p.team, p.choices.hat, g.user(p.id)]) });
  const game = play({ multiplayer, setup }, { settings: { laps: 4 } });
  const user = { id: "7", claims: { role: "admin" } };
  game.join("Ann", { team: 1, user }).choose({ hat: "red" });
  assert.throws(() => game.start(), /Waiting for 1 more player\./);
  assert.throws(() => game.join("Bo", { choices: { hat: "blue" } }), /not declared/);
  game.join("Bo");
  game.start();
  const who = [
    [1, "red", user],
    [0, "none", null],
  ];
  assert.deepEqual(game.shared, { laps: 4, who });
  assert.throws(() => game.join("Cy"), /no newcomers/);
  assert.throws(() => game.setSettings({ laps: 1 }), /only between matches/);
  assert.throws(() => game.start(), /Only the referee can end/);
  assert.throws(() => play({ multiplayer }, { settings: { laps: 9 } }), /not declared/);
  assert.throws(() => play({ onActon() {} } as never), /onActon/);
});

test("someone who drops is away, comes back by a reload, and leaves after 30 s", () => {
  const log = [];
  const [game, ann, bo] = started(
    {
      multiplayer: { player: XY },
      setup: (g) => void (g.late && log.push(`late at ${g.me.x}`)),
      onLeave: (_g, { name, x }) => void log.push(`${name} left at ${x}`),
      onAction() {},
    },
    ["Ann", "Bo"],
  );
  bo.set({ x: 5 });
  assert.ok(bo.act("one").ok);
  bo.drop();
  assert.throws(() => bo.act("two"), /Bo has left, or has no link/);
  game.step(29);
  assert.equal(ann.sees.players[1].away, true);
  bo.reload();
  assert.deepEqual([bo.me.away, bo.act("two").ok], [false, true]);
  bo.drop();
  game.step(30.1);
  assert.deepEqual(log, ["late at 5", "Bo left at 5"]);
  assert.equal(game.join("Bo").id, bo.id);
});

test("a save can be continued, and only a game that saves has one", () => {
  const rules = { setup: (g) => g.isHost && g.save({ level: (g.saved?.level ?? 0) + 1, from: g.savedVersion }) };
  const [game] = started({ ...rules, save: true });
  game.start({ saved: game.save, savedVersion: "old" });
  assert.deepEqual(game.save, { level: 2, from: "old" });
  assert.equal(started(rules)[0].save, null);
});

test("boards keep what they declare, and equal values rank by who came first", () => {
  const boards = Object.fromEntries(["highest", "lowest", "sum", "last"].map((keep) => [keep, { keep }]));
  const onAction = (g, from, _name, value) => Object.keys(boards).map((board) => g.score(board, from, value));
  const [game, ann, bo] = started({ boards, onAction }, ["Ann", "Bo"]);
  ann.act("score", 1);
  bo.act("score", 5);
  for (const value of [5, 3]) ann.act("score", value);
  const rows = Object.keys(boards).map((name) => game.board(name).map(({ name, value }) => name + value));
  assert.deepEqual(rows.map(String), ["Bo5,Ann5", "Ann1,Bo5", "Ann9,Bo5", "Bo5,Ann3"]);
});

test("with stepAsync a thing has one winner, a leaver's pass to the nearest, and the rules can start a match", async () => {
  const game = play({
    buttons: [{ id: "take" }, { id: "drop" }],
    multiplayer: { dropIn: true, player: { ...XY, score: Number } },
    async update(g) {
      if (g.pressed("drop")) g.spawn("gem", { x: 900 });
      if (g.pressed("take") && (await g.remove(g.things[0].id)).ok) g.me.set({ score: g.me.score + 1 });
    },
    onAction: (g) => void g.room.start(),
  });
  const [ann, bo, cy] = ["Ann", "Bo", "Cy"].map((name) => game.join(name));
  cy.set({ x: 800 });
  ann.press("drop");
  game.step();
  ann.leave();
  assert.equal(bo.sees.things[0].owner, cy.id);
  for (const player of [bo, cy]) player.press("take");
  await game.stepAsync();
  assert.deepEqual([bo.me.score, cy.me.score, game.things], [1, 0, []]);
  bo.act("again");
  await game.stepAsync();
  assert.equal(game.match, 2);
});

test("a drop-in room's next match begins 4 s after a result", () => {
  const game = play({ multiplayer: { dropIn: true }, onAction: (g) => g.gameOver() });
  game.join("Ann").act("end");
  assert.ok(Math.abs(game.stepUntil(() => game.match === 2) - 4) < 0.02);
});

test("the seed decides every chance and clock, and no global stays changed", async (t) => {
  const draw =
    "[Math.random(), Date.now(), +new Date(), performance.now(), ...crypto.getRandomValues(new Uint8Array(2))]";
  const source = `({ host: (g) => g.shared.set({ drawn: ${draw}, id: g.spawn("dot"), at: g.spawnNear() }) })`;
  const globals = () => [Math.random, Date, performance.now, crypto.getRandomValues, globalThis.reportError];
  const before = [...globals(), Error.stackTraceLimit];
  for (const rules of [new Function(`return ${source}`)(), written(t, { "main.js": `Game${source}` })]) {
    const runs = [];
    for (const seed of [1, 1, 2]) {
      const [game] = started(rules, ["Ann"], { seed });
      game.step(1);
      await game.stepAsync(0.1);
      runs.push(game.shared);
    }
    assert.deepEqual(runs[0], runs[1]);
    assert.notEqual(runs[0].drawn[0], runs[2].drawn[0]);
    assert.equal(new Date(runs[0].drawn[1]).toISOString(), "2030-01-01T00:00:02.100Z");
  }
  assert.throws(() => started({ setup: () => assert.fail("in setup") }), /in setup/);
  assert.deepEqual([...globals(), Error.stackTraceLimit], before);
});

test("a throw comes out of the call that ran it, each time, with the author's line", async (t) => {
  const file = written(t, {
    "referee.js": 'import { rules } from "./rules.js";\nGame(rules);',
    "rules.js": `export const rules = {
      onAction(g, from, name) {
        if (name === "page") document.title = "";
        g.shared.set({ a: { b: { c: { d: { e: { f: { g: { h: () => {} } } } } } } } });
      },
      host: (g) => g.now > 5 && g.shared.missing.key,
    };`,
  });
  const [game, ann] = started(file);
  const at = (line) => (error) => error.stack.includes(`${dirname(file)}/rules.js:${line}:`);
  for (const _ of [1, 2]) assert.throws(() => ann.act("deep"), at(4));
  assert.throws(() => ann.act("page"), /document is not defined\. A test has no page/);
  assert.throws(() => game.step(60), at(6));
  assert.ok(game.now < 5.1);

  assert.throws(() => started({ async onAction() {} })[1].act("any"), /promise|async/);
  const [late] = started({ host: async () => assert.fail(await "after a wait") });
  await assert.rejects(late.stepAsync(), /after a wait/);
});

const COUNTER = `let count = 0;
  export const rules = { onHost: (g) => g.shared.set({ hosts: (g.shared.hosts ?? 0) + 1 }), onAction: (g) => g.shared.set({ count: ++count }) };`;

test("each room and each move has fresh variables, from a file or a function", (t) => {
  const file = written(t, {
    "referee.js": 'import { Game } from "roomhub"; import { rules } from "./referee/rules.js"; Game(rules);',
    "referee/rules.js": COUNTER,
  });
  const make = new Function(COUNTER.replace("export const rules =", "return"));
  for (const rules of [file, pathToFileURL(file), make]) {
    const [[game, ann], [other, bo]] = [started(rules), started(rules)];
    for (const player of [ann, ann, bo]) player.act("count");
    assert.deepEqual([game.shared.count, other.shared.count], [2, 1]);
    game.moveRules();
    ann.act("count");
    assert.deepEqual(game.shared, { hosts: 2, count: 1 });
  }
});

test("files may be TypeScript or JSON, import packages and each other, and have several slots", (t) => {
  const file = written(t, {
    "referee.ts": `import { type G, Game } from "roomhub";
      import { twice } from "double";
      import words from "./words.json" with { type: "json" };
      import { bump, count } from "./count";
      const setup = (slot: string) => (g: G) => (bump(), g.shared.set({ slot, count: twice(count), words }));
      for (const slot of ["main", "cup"]) Game({ slot, setup: setup(slot) });`,
    "count.ts": "export let count: number = 0; export const bump = () => count++;",
    "words.json": '["cat"]',
    "node_modules/double/index.js": "exports.twice = (n) => 2 * n;",
  });
  assert.deepEqual(started(file, ["Ann"], { slot: "cup" })[0].shared, { slot: "cup", count: 2, words: ["cat"] });
  assert.throws(() => play(file, { slot: "other" }), /does not call Game for the slot "other"/);
});

test("what cannot be loaded says why", (t) => {
  const reasons = {
    "await 1; Game({});": /await as it loads.*give play their options/,
    "Game({ title: import.meta.url });": /uses import.meta/,
    'import "./gone.js";': /main.js imports ".\/gone.js", and there is no such file/,
    'import "./look.css";': /loads only .*look.css/,
    "\nGame({": /main.js.*\(2:/,
    "setTimeout(() => Game({}));": /setTimeout is not defined/,
    'import { nope } from "./main.js"; Game({ onAction: nope });': /imports "nope", which ".\/main.js" does not export/,
    'import { tickcli } from "roomhub"; Game({ host: () => tickcli });': /imports "tickcli"/,
    "": /does not call Game/,
  };
  for (const [source, reason] of Object.entries(reasons)) {
    assert.throws(() => play(written(t, { "main.js": source, "look.css": "" })), reason);
  }
});

test("rules and a page that answer each other for ever are stopped", () => {
  const [, ann] = started({ onAction: (g) => g.fx("ping"), onFx: (g) => g.act("pong") });
  assert.throws(() => ann.act("pong"), /without end/);
});

test("parts of a step add up, and calls that would mislead are refused", () => {
  const [game, ann] = started({});
  const began = game.now;
  for (let call = 0; call < 100; call++) game.step(0.005);
  for (let call = 0; call < 40; call++) game.step(0.025);
  assert.equal(Math.round((game.now - began) * 60), 90);
  assert.throws(() => game.stepUntil(async () => false), /cannot wait for a promise/);
  assert.throws(() => ann.hold({ keys: "a" }), /"keys" must be a list/);
  assert.throws(() => game.join("A".repeat(25)), /1 to 24 characters/);
});

test("a world for 1,000 needs a view, and its rules greet each player once and see them coast", () => {
  const multiplayer = {
    dropIn: true,
    max: 1000,
    predict: true,
    player: { x: Number, y: Number, vx: Number, vy: Number },
  };
  assert.throws(() => play({ multiplayer }).join("Ann"), /1000 with dropIn and a view/);
  const game = play({
    multiplayer: { ...multiplayer, view: 500 },
    onJoin: (g) => g.shared.set({ greeted: (g.shared.greeted ?? 0) + 1 }),
    onLeave: (g) => g.shared.set({ greeted: g.shared.greeted - 1 }),
    host: (g) => g.shared.set({ furthest: Math.max(...g.players.map(({ x }) => x)) }),
  });
  const [ann, bo] = ["Ann", "Bo", "Cy"].map((name) => game.join(name));
  ann.set({ vx: 100 });
  bo.leave();
  game.step(1);
  assert.equal(game.shared.greeted, 2);
  assert.ok(game.shared.furthest > 80, `${game.shared.furthest}`);
});
