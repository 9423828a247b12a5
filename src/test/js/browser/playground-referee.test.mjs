// The playground for a refereed game. The first test adds referee.js to the game of `new`, and the last deletes it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub, tempFolder } from "../../../../tools/harness/hub.mjs";
import { start, until, usePages } from "../support/play.mjs";
import { badge, panel, roomhub, seated } from "../support/playground.mjs";

const folder = join(tempFolder(), "Café & <crème> 2");
const written = roomhub("new", folder);
const site = usePages(() => startHub({ args: ["dev", "."], cwd: folder }));

const save = (files) => writeFiles(folder, files);
const rows = (page, name) => panel(page, name).getByRole("listitem");
const codeOf = (frame) => frame.evaluate(() => tickcli.room.code);

async function open() {
  const page = await site.open(site.hub.url, { viewport: { width: 1000, height: 480 } });
  return [page, ...(await seated(page, 2))];
}

/** A game whose rules are in a file that is never served. */
const rules = (edition, multiplayer = {}) => ({
  "main.js": `window.g = Game({ multiplayer: ${JSON.stringify(multiplayer)} });`,
  "referee/rules.js": `Game({
  multiplayer: ${JSON.stringify(multiplayer)},
  setup: (g) => g.shared.set({ edition: ${edition} }),
  onJoin: (g, p) => g.secrets.set({ [p.id]: "card " + g.players.findIndex(({ id }) => id === p.id) }),
  onAction(g, from, name) {
    if (name === "fail") g.shared.missing.field; // <b>hidden</b>
    if (name === "loop") for (;;);
    if (name === "flood") for (let i = 0; i < 50; i++) console.log(Math.random());
    console.warn("<i>heard</i>", { name });
    g.fx("boom");
  },
  onLeave: () => console.log("bye"),
});`,
  "referee.js": 'import "./referee/rules.js";',
});
const plays = (frame, edition) => until(frame, (edition) => tickcli.room.shared.edition === edition, edition);

test("the line that new names gives its game a referee while dev runs, and the match starts again", async () => {
  const [page, first, second] = await open();
  await start(first, second);
  const code = await codeOf(first);
  save({ "referee.js": /add a referee\.js with the line: (.*)\n$/.exec(written.stdout)[1] });
  await seated(page, 2, code);
  await until(second, () => tickcli.room.refereed && tickcli.room.loop.isReady(tickcli.room.me.id));
  await until(second, () => {
    const { me, shared } = tickcli.room;
    me.set(shared.coin);
    return shared.score[me.id];
  });
  await badge(page, 1, "Leader").waitFor();
  await page.getByText("Refereed", { exact: true }).waitFor();
  assert.equal(await badge(page, 1, "Host").isVisible(), false);
  assert.equal(await panel(page, "Errors").isVisible(), false);
});

test("the inspector shows the referee's secrets, errors, console and effects, as text", async () => {
  save(rules(1));
  const [page, first, second] = await open();
  await start(first, second);
  const state = panel(page, "State");
  await state.getByText("as the referee has it, with all secrets").waitFor();
  await state.getByText(/"card 0".*"card 1"/).waitFor();
  await state.getByRole("button", { name: "Screen 1" }).click();
  await state.getByText(/^\{\S+: "card 0"\}$/).waitFor();

  await second.evaluate(() => Promise.all([g.act("fail"), g.act("ring"), g.act("ring")]));
  await rows(page, "Errors")
    .filter({ hasText: /referee\/rules\.js:6 referee\s.*TypeError.*missing\.field; \/\/ <b>hidden<\/b>/s })
    .waitFor();
  const printed = rows(page, "Referee's console");
  await printed.filter({ hasText: "referee/rules.js:9 <i>heard</i> { name: 'ring' } ×2" }).waitFor();
  const log = rows(page, "Actions and effects");
  await becomes(() => log.filter({ hasText: /effect Referee boom/ }).count(), 2);
  assert.equal(await log.count(), 5);
  await page.evaluate(axe.source);
  assert.deepEqual(await page.evaluate(async () => (await axe.run(document, { iframes: false })).violations), []);

  await second.evaluate(async () => {
    for (let round = 0; round < 5; round++) await g.act("flood");
    await g.act("last");
  });
  await printed.first().filter({ hasText: "last" }).waitFor();
  assert.equal(await printed.count(), 200);
});

test("a referee that stops loading says so until it is mended, and each save restarts the match", async () => {
  save(rules(1));
  const [page, first, second] = await open();
  await start(first, second);
  const errors = rows(page, "Errors");
  const code = await codeOf(first);

  save({ "referee/rules.js": "// one\nconst a = ;\n" });
  await errors
    .filter({ hasText: /referee\/rules\.js:2.*SyntaxError.*const a = ;.*last good one is in force/s })
    .waitFor();
  await seated(page, 2, code);
  await plays(second, 1);
  await second.evaluate(() => g.act("fail"));
  await errors.filter({ hasText: /rules\.js:6.*missing\.field/s }).waitFor();
  await second.evaluate(() => void g.act("loop"));
  await errors.filter({ hasText: "stuck in a loop" }).waitFor();
  assert.equal(await errors.count(), 3);

  save({ "referee/rules.js": rules(2)["referee/rules.js"] });
  await plays(second, 2);
  await panel(page, "Errors").waitFor({ state: "hidden" });
});

test("NaN, a misspelt option and a wrong import in the referee are shown at their own lines", async () => {
  save(rules(1));
  const [page, first, second] = await open();
  await start(first, second);
  for (const [code, expected] of [
    [
      "Game({\n  host(g) {\n    g.shared.set({ a: [{ b: [{ c: [0 / 0] }] }] });\n  },\n});",
      /rules\.js:3 .*c\[0\] is NaN/s,
    ],
    ["Game({\n  setup() {},\n\n  onfx() {},\n});", /rules\.js:4 .*no option "onfx"/s],
    ['\nimport "./lost.js";', /rules\.js:2 .*"\.\/lost\.js": there is no such file/s],
    ['\n\nimport { Gaem } from "roomhub";', /rules\.js:3 .*'Gaem'/s],
    ['Game({});\nawait import("./late.js");', /rules\.js:2 .*"\.\/late\.js": there is no such file/s],
  ]) {
    save({ "referee/rules.js": code });
    await rows(page, "Errors").filter({ hasText: expected }).waitFor();
  }
});

test("only this machine's own requests may inspect the referee", async () => {
  for (const [query, headers, status] of [
    ["", {}, 200],
    ["", { origin: "http://games.example.com" }, 200],
    ["", { host: "games.example.com" }, 403],
    ["", { "x-forwarded-for": "192.0.2.7" }, 403],
    ["?after=x", {}, 400],
  ]) {
    const [response] = await once(get(`${site.hub.url}/playground/referee${query}`, { headers }), "response");
    assert.deepEqual(
      [response.resume().statusCode, response.headers["access-control-allow-origin"]],
      [status, undefined],
    );
  }
});

test("a drop-in game gets the new rules though someone stays in its room, and a host once referee.js is deleted", async () => {
  save(rules(4, { dropIn: true }));
  const [page, first, second] = await open();
  await site.enter(`${site.hub.url}/games/dev/?room=${await codeOf(first)}`);
  await plays(second, 4);
  save({ "referee/rules.js": rules(5, { dropIn: true })["referee/rules.js"] });
  await plays(second, 5);
  await second.evaluate(() => g.act("ring"));
  await rows(page, "Referee's console").filter({ hasText: "ring" }).waitFor();
  assert.equal(await rows(page, "Referee's console").count(), 1, "the old room's lines are left out");

  rmSync(join(folder, "referee.js"));
  await badge(page, 1, "Host").waitFor();
  await panel(page, "Referee's console").waitFor({ state: "hidden" });
  await panel(page, "State").getByText("as screen 1 has it").waitFor();
});
