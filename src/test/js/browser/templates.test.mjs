// Each template from `new` to a built game, as its author and two players would meet it.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { fingersOn, inRoom, pointOf, start, until, usePages } from "../support/play.mjs";
import { eventually, newProject } from "../support/projects.mjs";

const site = usePages(() => undefined);
/** Phaser then draws in 2D, which costs far less than WebGL in software. */
const NO_WEBGL = "delete window.WebGLRenderingContext;";

/** A desktop, and a phone on a delayed link, in a refereed match. */
async function playAt(t, server, name) {
  const link = await startProxy(server, { delay: 30 });
  t.after(() => link.close());
  const desktop = await site.enter(`${server.url}/games/${name}/`, { initScript: NO_WEBGL });
  const phone = await site.enter(desktop.url().replace(server.url, link.url), {
    screen: "phone",
    initScript: NO_WEBGL,
  });
  await start(desktop, phone);
  for (const page of [desktop, phone]) assert.equal(await page.evaluate(() => tickcli.room.refereed), true);
  return [desktop, phone];
}

/** What a hot reload must leave as it is. The page's time of birth shows that it was not loaded again. */
async function placesOf(pages) {
  const place = () => {
    const { code, me, match, players } = tickcli.room;
    return me.id && { code, me: me.id, match, players: players.map(({ id }) => id), born: performance.timeOrigin };
  };
  return Promise.all(pages.map((page) => until(page, place)));
}

async function passesItsOwnTests(project) {
  assert.match((await project.npm("test")).stdout, /pass 2$/m);
}

async function builtHub(t, project, name) {
  const { stdout } = await project.npm("run", "build");
  assert.match(stdout, new RegExp(`--games dist serves this at /games/${name}/`));
  const folder = join(project.folder, "dist", name);
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.includes("."));
  // Only the bot uses its memory.
  const withBot = files.filter((file) => /\.memory\.(seen|looksAt)/.test(readFileSync(join(folder, file), "utf8")));
  assert.deepEqual(withBot, ["referee.js"]);
  const hub = await startHub({ args: ["--games", "dist"], cwd: project.folder, env: { LC_ALL: "C.UTF-8" } });
  t.after(() => hub.kill());
  return hub;
}

const card = (page, number) => page.getByRole("button", { name: new RegExp(`^Card ${number}\\b`) });
const showsFace = (page, number) => page.getByRole("button", { name: `Card ${number}: ` }).waitFor();

/** The first player finds pairs until they miss, and then the second turns a card with a finger. */
async function takeTurns(desktop, phone) {
  const faceDown = (page) => page.getByRole("button", { name: /^Card \d+$/, disabled: false }).first();
  await card(desktop, 1).click();
  await showsFace(phone, 1);
  const isPhonesTurn = () => phone.getByRole("heading", { name: /^Your / }).isVisible();
  await eventually(
    async () =>
      (await isPhonesTurn()) ||
      void (await faceDown(desktop)
        .click({ timeout: 300 })
        .catch(() => {})),
    () => "the turn passes",
  );
  const number = Number((await faceDown(phone).getAttribute("aria-label")).slice("Card ".length));
  await card(phone, number).tap();
  await showsFace(desktop, number);
  return number;
}

test("the React template is played, edited in mid-match, built and played again", async (t) => {
  const project = await newProject("Épée (Duel) 2", "React");
  const name = "epee-duel-2";
  await passesItsOwnTests(project);
  // No turn runs out on a busy machine.
  project.edit("src/rules.ts", "TURN_SECONDS = 20", "TURN_SECONDS = 900");
  const dev = await project.dev(t);
  const pages = await playAt(t, dev, name);
  const [desktop, phone] = pages;
  assert.equal(await desktop.title(), "Épée (Duel) 2");
  const turnedUp = await takeTurns(desktop, phone);
  const places = await placesOf(pages);
  for (const page of pages) assert.deepEqual(page.consoleErrors, []);

  project.edit("src/Board.tsx", "{whose} turn", "{whose} move");
  await phone.getByRole("heading", { name: "Your move" }).waitFor();
  await desktop.getByRole("heading", { name: /'s move$/ }).waitFor();
  assert.deepEqual(await placesOf(pages), places);

  const judging = "  onAction(g, from, name, index) {\n";
  const line = readFileSync(join(project.folder, "src/rules.ts"), "utf8").split(judging)[0].split("\n").length;
  const added = 'if (name === "say") return console.log("heard", index);\nif (name === "trip") throw Error("fell");\n';
  project.edit("src/rules.ts", judging, judging + added);
  await dev.prints(/referee updated/);
  const act = (...call) => phone.evaluate((call) => tickcli.room.act(...call), call);
  await act("say", "écho");
  await dev.prints(new RegExp(`referee src/rules.ts:${line + 1} heard écho`));
  await act("trip");
  await dev.prints(new RegExp(`referee src/rules.ts:${line + 2} Error: fell`));
  assert.deepEqual(await placesOf(pages), places);

  project.edit("src/rules.ts", "const PAIRS = 8;", "const PAIRS = = 8;");
  await dev.prints(/cannot be bundled.*src\/rules\.ts:4.*last good rules stay/s);
  await act("say", "still");
  await dev.prints(/heard still/);
  project.edit("src/rules.ts", "const PAIRS = = 8;", "const PAIRS = 8;");
  await dev.prints(/referee updated/);
  for (const page of pages) {
    await page.locator("vite-error-overlay").waitFor({ state: "detached" });
    await showsFace(page, turnedUp);
  }
  assert.deepEqual(await placesOf(pages), places);

  project.edit("src/style.css", "", "@media (min-width: 601px) { p { color: red } }\n");
  const hub = await builtHub(t, project, name);
  const assets = join(project.folder, "dist", name, "assets");
  const sheet = readdirSync(assets).find((file) => file.endsWith(".css"));
  // Vite's own target writes a range, which the oldest Safari ignores.
  assert.match(readFileSync(join(assets, sheet), "utf8"), /min-width: ?601px/);
  const hidden = ["src/referee.ts", "src/referee/bot.ts?raw", `dist/${name}/referee.js`, ".roomhub/data/roomhub.db"];
  if (!project.env.ROOMHUB_JAR) hidden.push("vendor/roomhub.jar");
  for (const file of hidden) assert.equal((await fetch(`${dev.url}/games/${name}/${file}`)).status, 403, file);

  const javaOf = async () => (await dev.processes()).filter(([, command]) => command.startsWith("java"));
  const [[firstHub]] = await javaOf();
  project.edit("vite.config.ts", "roomhub()", 'roomhub({ hubOptions: ["--idle-ms", "0"] })');
  await dev.prints(/server restarted/);
  const [[secondHub, command], ...others] = await javaOf();
  assert.deepEqual([secondHub === firstHub, command.endsWith("--idle-ms 0"), others], [false, true, []]);
  for (const [i, page] of pages.entries()) {
    await until(page, (born) => performance.timeOrigin !== born, places[i].born);
    await showsFace(page, turnedUp);
    assert.equal(await inRoom(page), page.id);
  }

  project.edit("src/rules.ts", "max: 4", "max: 3");
  for (const page of pages) {
    await until(page, (code) => tickcli.room.spec.max === 3 && tickcli.room.code === code, places[0].code);
  }

  for (const page of pages) await page.close();

  writeFiles(project.folder, {
    "src/referee/answers.json": '["swordfish"]',
    "src/peek.ts": 'export * from "./referee/bot.ts"; export { default } from "./referee/answers.json";',
  });
  const served = async (file) => (await fetch(`${dev.url}/games/${name}/${file}`)).text();
  await served("src/peek.ts");
  for (const file of ["bot.ts", "bot.ts?raw", "answers.json", "answers.json?import"]) {
    assert.doesNotMatch(await served(`src/referee/${file}`), /memory|swordfish/, file);
  }
  await dev.prints(/The page uses src\/referee\/bot\.ts/);
  await dev.pressControlC();
  await eventually(
    async () => !(await dev.processes()).length,
    () => "the hub ends",
  );
  await takeTurns(...(await playAt(t, hub, name)));

  project.edit("src/main.tsx", 'import "./style.css";', 'import "./referee/bot.ts";');
  await assert.rejects(project.npm("run", "build"), { stderr: /The page uses src\/referee\/bot\.ts/ });
  project.edit("src/main.tsx", 'import "./referee/bot.ts";', 'fetch(new URL("./referee.ts", import.meta.url));');
  await assert.rejects(project.npm("run", "build"), { stderr: /The page uses src\/referee\.ts/ });
});

/** Each steers off the ice, one by key and one by thumb, which gives the other a point. */
async function slide(desktop, phone) {
  const scoreOf = (id) => tickcli.room.shared.score[id] > 0;
  await desktop.locator("canvas").waitFor();
  await desktop.keyboard.down("ArrowUp");
  await until(phone, scoreOf, phone.id);
  await desktop.keyboard.up("ArrowUp");
  const touch = await fingersOn(phone);
  await touch({ thumb: await pointOf(phone.locator(".pad"), 0.9, 0) });
  await until(desktop, scoreOf, desktop.id);
  await touch({});
}

const drawsIce = (color) => {
  const canvases = document.querySelectorAll("[data-roomhub-board] canvas");
  const [red, green, blue] = canvases[0].getContext("2d").getImageData(360, 620, 1, 1).data;
  return canvases.length === 1 && (red << 16) + (green << 8) + blue === color;
};

test("the Phaser template is played, edited in mid-match, built and played again", async (t) => {
  const project = await newProject("rink", "phaser");
  await passesItsOwnTests(project);
  // No match ends while the test looks at it.
  project.edit("src/rules.ts", "GOAL = 5", "GOAL = 500");
  project.edit("src/rules.ts", "countdown: 3", "countdown: 0");
  project.edit("src/referee/bot.ts", "= 0.25;", "= 0.25 +;");
  const dev = await project.dev(t);
  await dev.prints(/src\/referee\/bot\.ts:5.*Nobody can play/s);
  const early = await site.open(`${dev.url}/`, { initScript: NO_WEBGL });
  await early.getByText(/referee/).waitFor();
  assert.equal(await early.evaluate(() => tickcli.room), null);
  project.edit("src/referee/bot.ts", "= 0.25 +;", "= 0.25;");
  await until(early, () => tickcli.room.refereed);
  await early.close();

  const pages = await playAt(t, dev, "rink");
  const [desktop, phone] = pages;
  await slide(desktop, phone);
  const places = await placesOf(pages);

  for (const page of pages) await until(page, drawsIce, 0xdff1fb);
  project.edit("src/rink-scene.ts", "0xdff1fb", "0xffeedd");
  for (const page of pages) await until(page, drawsIce, 0xffeedd);
  assert.deepEqual(await placesOf(pages), places);

  project.edit("src/rules.ts", "const FRICTION = 1.6;", "const FRICTION = ;");
  for (const page of pages) await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  project.edit("src/rules.ts", "const FRICTION = ;", "const FRICTION = 1.6;");
  await dev.prints(/cannot be bundled.*referee updated/s);
  for (const page of pages) await until(page, drawsIce, 0xffeedd);
  assert.deepEqual(await placesOf(pages), places);

  // The points from before the edits now win the match.
  project.edit("src/rules.ts", "GOAL = 500", "GOAL = 1");
  for (const page of pages) await until(page, () => tickcli.room.result);
  assert.deepEqual(await placesOf(pages), places);
  project.edit("src/rules.ts", "GOAL = 1", "GOAL = 500");

  for (const page of pages) await page.close();
  const [vite] = (await dev.processes()).find(([, command]) => command.includes(".bin/vite"));
  process.kill(vite, "SIGKILL");
  await eventually(
    async () => !(await dev.processes()).length,
    () => "the hub ends",
  );

  await slide(...(await playAt(t, await builtHub(t, project, "rink"), "rink")));

  const wrong = await startHub({ args: ["--games", join(project.folder, "..")] });
  t.after(() => wrong.kill());
  assert.match(await (await fetch(`${wrong.url}/games/rink/`)).text(), /not built.*npm run build/s);
  for (const file of ["src/referee.ts", "dist/rink/referee.js", "vendor/roomhub.tgz"]) {
    assert.equal((await fetch(`${wrong.url}/games/rink/${file}`)).status, 404, file);
  }
  await assert.rejects(startHub({ args: ["--games", project.folder] }), /give --games its dist folder/);

  delete project.env.ROOMHUB_JAR;
  rmSync(join(project.folder, "vendor/roomhub.jar"), { force: true });
  await assert.rejects(project.npm("run", "dev"), { stderr: /There is no vendor\/roomhub\.jar\. Put it back/ });
});
