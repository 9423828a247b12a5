// The games that a page hosts as they are shipped or printed, each copied and given a referee.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { gamesFolder, refereeProcesses, writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub, target } from "../../../../tools/harness/hub.mjs";
import { seededRandom } from "../../../../tools/harness/proxy.mjs";
import { codeBlocks } from "../support/docs.mjs";
import { startMatch } from "../support/lobby.mjs";
import { CUTTABLE, inRoom, start, until, usePages } from "../support/play.mjs";
import { assertRefereed, killReferee } from "../support/refereed.mjs";
import { star } from "../support/tag.mjs";
import { jwt, keyFile } from "../support/tokens.mjs";
import { guidePage, playWholeGame, wholeGames } from "../support/whole-games.mjs";

const ONE_LINE = 'import "./main.js";\n';
const OK = { ok: true };

const act = (page, ...action) => page.evaluate((action) => tickcli.room.act(...action), action);
const shared = (page) => page.evaluate(() => ({ ...tickcli.room.shared }));
const botScores = (key) => Object.entries(tickcli.room.shared[key]).some(([id, n]) => tickcli.room.isBot(id) && n > 0);

/** Each is given a page that has entered, and plays until the rules have shown themselves. */
const EXAMPLES = {
  async tag(page) {
    await start(page);
    // Whoever is it gets no star, and has to catch someone first.
    await until(
      page,
      `() => (tickcli.room.me.set((({ x, y }) => ({ x, y }))((${star})()), { snap: true }), tickcli.room.shared.stars[tickcli.room.me.id])`,
    );
    await until(page, botScores, "stars");
  },

  async dig(page) {
    await start(page);
    assert.deepEqual(await page.evaluate(() => Object.keys(tickcli.room.secrets)), []);
    await page.evaluate(clearMine);
    await until(page, () => tickcli.room.shared.level === 2);
    const { lives } = await shared(page);
    await page.evaluate(() => tickcli.room.leave());
    await page.goto(page.url().split("?")[0]);
    await startMatch(page, [], "Continue");
    assert.deepEqual(await page.evaluate(() => tickcli.room.saved), { level: 2, lives });
    const continued = await shared(page);
    assert.deepEqual([continued.level, continued.lives], [2, lives]);
  },

  async marbles(page) {
    await start(page);
    await until(page, () => {
      const { me, shared } = tickcli.room;
      me.set(shared.gems[0], { snap: true });
      return shared.score[me.id];
    });
    await until(page, botScores, "score");
    await page
      .getByText(/◆ [1-9]\/10/)
      .first()
      .waitFor();
  },

  async lazeroids(page) {
    // It has no rules but `setup`, which a page runs only after the referee has.
    await until(page, () => tickcli.room.me.alive && tickcli.room.things.length);
  },
};

/** Digs blindly, straight to each gem. It runs in the page. */
async function clearMine() {
  const { room } = tickcli;
  while (!room.shared.nextAt) {
    const { dug, gems, lives } = room.shared;
    if (!lives) throw new Error("The digger does not survive this mine. Choose another seed.");
    const gem = gems.find((i) => !(i in dug));
    const far = (i) => Math.hypot(col(i) - col(gem), row(i) - row(gem));
    if (gem !== undefined)
      await room.act("dig", TILES.filter((i) => canDig(dug, i)).sort((a, b) => far(a) - far(b))[0]);
    else await new Promise(requestAnimationFrame);
  }
}

const [splitSample, onHostSample] = codeBlocks("referee.md", "js");

/** The three files of the sample, with the callbacks that it only names. */
function splitFiles() {
  const [rules, main, referee] = splitSample.split(/^(?=\/\/ \w+\.js)/m);
  return {
    "rules.js": `${rules}
      function setup(g) { g.shared.set({ seats: g.seats.length }); }
      function onAction(g, from) { g.gameOver(from); }`,
    "main.js": `rules.token = window.token;
      ${main}
      function draw(g) { window.g = g; }`,
    "referee.js": referee,
  };
}

/** Billiards on a line, round the sample's `onHost`. An action puts a ball `ahead` of the red one. */
function billiardsFiles() {
  const contents = `import { Circle, World } from "planck";
    function addBall(world, id, { x, vx }) {
      const body = world.createDynamicBody({ position: { x, y: 0 }, linearVelocity: { x: vx, y: 0 }, userData: id });
      body.createFixture(new Circle(0.5), { density: 1, restitution: 1 });
    }
    const rules = {
      onAction: (g, from, id, { ahead, vx }) => addBall(world, id, { x: (g.shared.balls?.red.x ?? 0) + ahead, vx }),
      host(g, dt) {
        world.step(dt);
        for (let body = world.getBodyList(); body; body = body.getNext()) {
          g.shared.set({ balls: { [body.getUserData()]: { x: body.getPosition().x, vx: body.getLinearVelocity().x } } });
        }
      },
    };
    ${onHostSample.replace("Game({", "Game({ ...rules,")}`;
  const bundle = { stdin: { contents, resolveDir: join(target, "..") }, bundle: true, format: "esm", write: false };
  return { "main.js": buildSync(bundle).outputFiles[0].text, "referee.js": ONE_LINE };
}

function writeGames() {
  const games = gamesFolder();
  /** Its title gives each game a namespace of its own. */
  const add = (name, files, type = "text/javascript") => {
    const page = guidePage.replace("First", name).replace('src="main.js"', `type="${type}" $&`);
    writeFiles(join(games, name), { "index.html": page, ...files });
  };
  for (const name of Object.keys(EXAMPLES)) {
    cpSync(join(target, "classes/webroot/games", name), join(games, name), { recursive: true });
    writeFiles(join(games, name), { "referee.js": ONE_LINE });
  }
  // No page knows where the gas is, so the mine has to be one that a blind digger survives.
  writeFiles(games, { "dig/referee.js": `${ONE_LINE}Math.random = (${seededRandom})(1);` });
  for (const [index, { code }] of wholeGames.entries()) {
    add(`printed-${index}`, { "main.js": code, "referee.js": ONE_LINE });
  }
  add("split", splitFiles(), "module");
  add("billiards", billiardsFiles(), "module");
  return games;
}

const site = usePages(() => startHub({ args: ["--games", writeGames(), "--auth-key", keyFile()] }));
const urlOf = (name) => `${site.hub.url}/games/${name}/`;

async function assertRanOnReferee(name, ...pages) {
  assert.equal(refereeProcesses(site.hub, name).length, 1);
  await assertRefereed(site.hub, ...pages);
  // Only the end of the rules' own `setup` makes this true, in a game without shared state too.
  assert.equal(await pages[0].evaluate(() => tickcli.room.loop.sharedReady), true);
}

for (const [name, play] of Object.entries(EXAMPLES)) {
  test(`${name} runs under a referee that only imports it`, async () => {
    const page = await site.enter(urlOf(name));
    await play(page);
    await assertRanOnReferee(name, page);
  });
}

for (const [index, { name, code }] of wholeGames.entries()) {
  test(`${name} runs under a referee`, async () => {
    const pages = await playWholeGame(site, urlOf(`printed-${index}`), code);
    await assertRanOnReferee(`printed-${index}`, ...pages);
  });
}

test("rules in a file of their own, as documented, serve the referee and pages that see no claims", async () => {
  const ann = await site.enter(urlOf("split"), { initScript: `window.token = "${jwt({ sub: 7, rank: "gold" })}"` });
  const bob = await site.enter(ann.url());
  await start(ann, bob);
  for (const page of [ann, bob]) {
    await until(page, () => g.shared.seats === 2);
    const seen = await page.evaluate(() => [g.refereed, g.isHost, g.hostId, g.players.map(({ id }) => g.user(id))]);
    assert.deepEqual(seen, [true, false, null, [{}, null]]);
  }
  assert.deepEqual(await act(bob, "win"), OK);
  assert.deepEqual(await until(ann, () => tickcli.room.result), { winner: bob.id });
  await assertRanOnReferee("split", ann, bob);
});

test("a planck world that onHost rebuilds, as documented, goes on after its process is killed", async () => {
  const page = await site.enter(urlOf("billiards"));
  const ball = async (id) => (await shared(page)).balls[id];
  /** Of two equal balls, the one that hits stops and the other takes its speed. */
  const takesOver = (id) => until(page, (id) => Math.abs(tickcli.room.shared.balls[id].vx - 4) < 0.01, id);
  await start(page);
  await act(page, "red", { ahead: 2, vx: 0 });
  await until(page, () => tickcli.room.shared.balls.red);
  await act(page, "white", { ahead: -2, vx: 4 });
  await takesOver("red");
  await until(page, () => tickcli.room.shared.balls.red.x > 3);
  // A verdict waits until the state is safe.
  await act(page, "far", { ahead: -50, vx: 0 });
  const [white, red] = [await ball("white"), await ball("red")];

  await killReferee(site.hub, "billiards");
  await until(page, (x) => tickcli.room.shared.balls.red.x > x + 2, red.x);
  assert.deepEqual(await act(page, "blue", { ahead: 2, vx: 0 }), OK);
  await takesOver("blue");
  assert.ok(Math.abs((await ball("red")).vx) < 0.01);
  assert.ok(Math.abs((await ball("white")).x - white.x) < 0.01 && white.x > 0.9);
  await assertRanOnReferee("billiards", page);
});

test("with no hub, a game that has a referee runs its rules in the page", async () => {
  const page = await site.open(urlOf("tag"), { initScript: `${CUTTABLE} window.cut = true;` });
  const id = await inRoom(page);
  await EXAMPLES.tag(page);
  const duty = await page.evaluate(() => [tickcli.room.refereed, tickcli.room.isHost, tickcli.room.hostId]);
  assert.deepEqual(duty, [false, true, id]);
});
