// How a hub follows the referee.js of each folder: at its start, and as files come, change, break and go.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { becomes, startMatch, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder, writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub, tempFolder } from "../../../../tools/harness/hub.mjs";
import { gameOn } from "../support/clients.mjs";
import { labFiles, labOn, onReferee } from "../support/lab.mjs";

const games = gamesFolder();
let hub;
before(async () => {
  hub = await startHub({ args: ["--games", games] });
});
after(() => hub.stop());

const edition = (name, mark, more = "") =>
  writeFiles(
    games,
    labFiles(name, { more: `${more} setup: (g) => g.shared.set({ count: 0, mark: mine = "${mark}" })` }),
  );
const markOf = (room) => onReferee(room, () => mine);
const refusal = (files, options) =>
  startHub({ args: ["--games", gamesFolder(files)], ...options }).then(
    (started) => started.stop().then(() => assert.fail("it started")),
    ({ exitCode, output }) => `${exitCode} ${output}`,
  );

test("new rooms and new matches get an edit at once, and a running match keeps its rules", async (t) => {
  edition("edited", "first");
  const game = labOn(t, hub, "edited");
  const [old] = await game.match();
  edition("edited", "second");
  const [fresh] = await game.match();
  assert.deepEqual([await markOf(old), await markOf(fresh)], ["first", "second"]);
  await old.start();
  assert.equal(await markOf(old), "second");
});

test("a room of a version that is no longer declared plays on, and no new one is made", async (t) => {
  edition("versions", "first");
  const game = labOn(t, hub, "versions");
  const [old] = await game.match();
  edition("versions", "second", 'version: "2",');
  await assert.rejects(game.join(), { code: "mismatch", message: /Reload/ });
  await old.start();
  assert.equal(await markOf(await game.join(old)), "first");
  assert.equal(await markOf((await labOn(t, hub, "versions", { version: "2" }).match())[0]), "second");
});

test("a referee that breaks or vanishes leaves the last good one in force", async (t) => {
  edition("fragile", "good");
  const game = labOn(t, hub, "fragile");
  await game.match();
  writeFiles(games, { "fragile/main.js": "\nGame({;" });
  assert.equal(await markOf((await game.match())[0]), "good");
  await until(() => /last good one stays in force: fragile\/main.js:2: SyntaxError/.test(hub.output()));
  rmSync(join(games, "fragile"), { recursive: true });
  assert.equal(await markOf((await game.match())[0]), "good");
  edition("fragile", "mended");
  assert.equal(await markOf((await game.match())[0]), "mended");
});

test("neither a missing page nor a new title frees a game's namespace", async (t) => {
  const join = (namespace) => gameOn(t, hub, { namespace, player: {} }).join();
  writeFiles(games, { "named/index.html": "<title>Old Name</title>", "named/referee.js": "Game({});" });
  assert.ok((await join("old-name")).refereed);
  rmSync(`${games}/named/index.html`);
  assert.ok((await join("old-name")).refereed);
  writeFiles(games, { "named/index.html": "<title>New Name</title>" });
  await assert.rejects(join("old-name"), { code: "mismatch" });
  assert.ok((await join("new-name")).refereed);
});

test("a game whose referee has never loaded cannot be played", async (t) => {
  writeFiles(games, { "broken/index.html": "<title>Broken Glass</title>", "broken/referee.js": "import './lost.js';" });
  const about = { link: `${hub.url}/games/broken/` };
  for (const [namespace, through] of [["broken"], ["broken-glass"], ["any-other", { about }]]) {
    await assert.rejects(gameOn(t, hub, { namespace }).join(undefined, through), { code: "busy", message: /referee/ });
  }
  writeFiles(games, { "broken/lost.js": "Game({ multiplayer: { player: { x: Number, y: Number } } });" });
  assert.ok((await gameOn(t, hub, { namespace: "broken-glass" }).join(undefined, { about })).refereed);
  await assert.rejects(gameOn(t, hub).join(undefined, { about }), {
    code: "mismatch",
    message: /different namespaces/,
  });
});

test("a room that a page hosts passes to a referee that is added", async (t) => {
  const [ann, bob] = await gameOn(t, hub, { namespace: "grown" }).party(2);
  await startMatch(ann, bob);
  ann.shared.set({ count: 5 });
  ann.secrets.set({ deck: [1] });
  await until(() => bob.shared.count === 5);
  edition("grown", "unused");
  await until(() => ann.refereed && bob.refereed);
  await bob.act("count");
  assert.deepEqual([ann.isHost, { ...ann.secrets }, bob.shared.count], [false, {}, 6]);
  assert.deepEqual(await onReferee(bob, (g) => g.secrets.deck), [1]);
});

test("a referee that does not load, or takes another's namespace, stops the start", async () => {
  const broken = { "a/referee.js": "import './rules.js';", "a/rules.js": "\n\nlet let;" };
  assert.match(await refusal(broken), /^1 roomhub: a\/rules.js:3: SyntaxError.*\n$/);
  const twins = { "a/referee.js": "Game({});", "b/referee.js": "Game({});" };
  assert.match(await refusal(twins), /^1 roomhub: a\/referee.js and b\/referee.js both declare.*\n$/);
});

test("each way of not loading is named, with its file and line", async () => {
  const cases = {
    page: ["\ndocument.title;", /referee.js:2: ReferenceError: document .*has no page/],
    twice: ["Game({});\nGame({});", /referee.js:2: Error: .*once for the slot "main"/],
    option: ["\nGame({ onJion() {} });", /referee.js:2: TypeError: .*Did you mean "onJoin"/],
    node: ["\nimport 'node:fs';", /referee.js:2: Cannot import "node:fs"/],
    outside: ["import '../page/referee.js';", /referee.js:1: Cannot import "..\/page\/referee.js"/],
    json: ["import './words.json';", /words.json:2: SyntaxError/],
    greedy: [
      "for (const all = []; ; ) all.push(new Uint8Array(2 ** 24).fill(1));",
      /referee.js: It takes too much memory/,
    ],
    empty: ["", /referee.js:1: It never calls Game/],
  };
  writeFiles(games, { "json/words.json": '["a",\n"b" "c"]' });
  for (const [name, [source]] of Object.entries(cases)) writeFiles(games, { [`${name}/referee.js`]: source });
  for (const [name, [, message]] of Object.entries(cases)) {
    await until(() => hub.output().includes(`played: ${name}/`));
    assert.match(hub.output(), new RegExp(`played: ${name}/${message.source}`));
  }
});

test("without Node.js the examples fall back to a player's browser, and an operator's referee stops the start", async (t) => {
  const bin = tempFolder();
  symlinkSync(execFileSync("sh", ["-c", "command -v java"], { encoding: "utf8" }).trim(), join(bin, "java"));
  const env = { PATH: bin };
  assert.match(
    await refusal(labFiles("lab"), { env }),
    /^1 roomhub: lab\/referee.js: It needs Node.js 20 or newer.*\n$/,
  );

  const plain = await startHub({ env });
  t.after(() => plain.kill());
  await becomes(() => plain.output().match(/Node.js.*: (.*)/)?.[1], "four, impostor, kickoff, rally, sketch, skirmish");
  assert.ok((await gameOn(t, plain, { namespace: "four" }).join()).isHost);
  await assert.rejects(gameOn(t, hub, { namespace: "four" }).join(), { code: "mismatch" });
});
