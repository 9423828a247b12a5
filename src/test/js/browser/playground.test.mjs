import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import axe from "axe-core";
import { becomes } from "../../../../tools/harness/clients.mjs";
import { writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub, target, tempFolder } from "../../../../tools/harness/hub.mjs";
import { codeBlocks } from "../support/docs.mjs";
import { inRoom, start, until, usePages } from "../support/play.mjs";
import { badge, panel, press, roomhub, screen, seated } from "../support/playground.mjs";

const folder = join(tempFolder(), "Coins & co");
const written = roomhub("new", folder);
const starter = readFileSync(join(folder, "main.js"), "utf8");
const site = usePages(() => startHub({ args: ["dev", "."], cwd: folder }));

const save = (name, text) => writeFiles(folder, { [name]: text });
const hosts = (page, number) => badge(page, number, "Host").waitFor();
const idsOf = (frames) => Promise.all(frames.map(inRoom));

async function openWith(code) {
  save("main.js", code);
  const page = await site.open(site.hub.url, { viewport: { width: 1000, height: 480 } });
  return [page, ...(await seated(page, 2))];
}

test("new says what to run next, overwrites nothing, and an editor can check its game", () => {
  assert.match(written.stdout, / dev '.*Coins & co'\n/);
  const other = tempFolder();
  writeFileSync(join(other, "main.js"), "mine");
  const refused = roomhub("new", other);
  assert.deepEqual([refused.status, readdirSync(other)], [1, ["main.js"]]);
  assert.match(refused.stderr, /^roomhub: .*main\.js is already there.*\n$/);

  const [typed] = codeBlocks("playground.md", "js");
  save("typed.js", typed);
  save("wrong.js", typed.replace("score: { [", "scores: { ["));
  save("wrong-field.js", starter.replace("g.me.x", "g.me.z"));
  const tsc = join(target, "../node_modules/.bin/tsc");
  const { stdout } = spawnSync(tsc, ["-p", "jsconfig.json"], { cwd: folder, encoding: "utf8" });
  assert.deepEqual(stdout.match(/^\S+(?=\(\d)/gm).sort(), ["wrong-field.js", "wrong.js"], stdout);
});

test("the new game is played on screens that are people of their own, and keys go to the clicked one", async () => {
  const [page, first, second] = await openWith(starter);
  const ids = await idsOf([first, second]);
  await page.evaluate(axe.source);
  assert.deepEqual(await page.evaluate(async () => (await axe.run(document, { iframes: false })).violations), []);
  assert.deepEqual(await first.evaluate(() => [document.title, document.compatMode]), ["Coins & co", "CSS1Compat"]);
  await start(first, second);
  await second.locator(".pad").waitFor();
  assert.equal(await first.locator(".pad").isVisible(), false);

  const top = (frame) => frame.evaluate(() => tickcli.room.me.y);
  const before = await top(first);
  await screen(page, 2).locator("iframe").click();
  await screen(page, 2).getByText("Keys").waitFor();
  await press(page, 1, "Phone");
  await first.locator(".pad").waitFor();
  await first.evaluate(() => {
    const field = document.body.appendChild(document.createElement("input"));
    field.focus();
    field.select();
  });
  await page.keyboard.down("ArrowUp");
  await until(second, () => tickcli.room.me.y === 20);
  await page.keyboard.up("ArrowUp");
  assert.equal(await top(first), before);

  await page.getByRole("button", { name: "Add player" }).click();
  ids.push((await idsOf(await seated(page, 3)))[2]);
  assert.equal(new Set(ids).size, 3);
  await press(page, 2, "Remove player");
  await seated(page, 2);
  assert.equal(await first.evaluate(() => tickcli.room.isHost), true);
  await page.reload();
  assert.deepEqual(await idsOf(await seated(page, 2)), [ids[0], ids[2]]);
  await hosts(page, 1);

  await page.getByRole("button", { name: "Play on a phone" }).click();
  await page.getByText("--bind 0.0.0.0").waitFor();
  // Tests listen on loopback only, so here the hub's answer is given the address that it would have.
  const status = await (await fetch(`${site.hub.url}/playground/status`)).json();
  await page.route("**/status", (route) => route.fulfill({ json: { ...status, phoneUrls: ["http://192.0.2.7:80/"] } }));
  await page.getByText(`http://192.0.2.7:80/games/dev/?room=${status.room}&follow`).waitFor();
  await page.getByRole("img", { name: /QR code/ }).evaluate((picture) => picture.decode());
});

const COUNTER = `window.g = Game({
  hub: "http://127.0.0.1:1",
  setup: (g) => g.shared.set({ count: 0, note: "<img src=x>" }),
  host: (g) => g.shared.set({ clock: g.now }),
  onAction: (g, from, name) => name === "add" && g.shared.set({ count: g.shared.count + 1 }),
  draw: () => (window.drawn = (window.drawn ?? 0) + 1),
});`;

test("a bot is added, plays, stays for the next room, and is removed", async () => {
  const [page, first, second] = await openWith(`Game({
    multiplayer: { max: 3, player: { x: Number } },
    bot: (b) => b.me.set({ x: b.me.x + 1 }),
  });`);
  const click = (name) => page.getByRole("button", { name }).click();
  await start(first, second);
  await click("Add bot");
  await until(second, () => tickcli.room.players[2]?.x > 10);
  await page.getByRole("button", { name: "Add bot", disabled: true }).waitFor();
  await click("New room");
  await until(first, () => !window.tickcli?.room?.match && window.tickcli?.room?.players.length === 3);
  await click("Remove bot");
  await until(first, () => !tickcli.room.players.some(({ id }) => tickcli.room.isBot(id)));
});

test("a screen's link is slowed and dropped, and its tab hidden", async () => {
  const [page, first, second] = await openWith(COUNTER);
  await start(first, second);
  const timeAction = (size) =>
    second.evaluate(async (size) => {
      const began = performance.now();
      await g.act("add", "x".repeat(size));
      return performance.now() - began;
    }, size);
  await screen(page, 2).getByLabel("Delay").selectOption("200 ms");
  await screen(page, 2).getByLabel("Jitter").selectOption("100 ms");
  assert.ok((await timeAction(1)) >= 400);
  await screen(page, 2).getByLabel("Bandwidth").selectOption("16 KB/s");
  assert.ok((await timeAction(8192)) >= 900);

  await press(page, 1, "Hide");
  await hosts(page, 2);
  const drawn = await first.evaluate(() => drawn);
  await press(page, 2, "Drop");
  await until(first, () => tickcli.room.players[1].away);
  assert.equal(await first.evaluate(() => drawn), drawn);
  await press(page, 1, "Hide");
  await hosts(page, 1);
  await press(page, 2, "Drop");
  await timeAction(1);
  assert.equal(await second.evaluate(() => g.shared.count), 3);
});

test("the inspector shows state, verdicts, effects and traffic as text, a phone's too", async () => {
  const [page, first, second] = await openWith(COUNTER);
  const code = await first.evaluate(() => g.room.code);
  const phone = await site.enter(`${site.hub.url}/games/dev/?room=${code}&follow`);
  await start(first, second, phone);
  await second.evaluate(() => Promise.all([g.act("add"), g.act("<b>cheat</b>", [1]), g.fx("boom")]));
  await phone.evaluate(() => g.act("add", "afar"));
  const log = panel(page, "Actions and effects").getByRole("listitem");
  for (const entry of [/accepted.* add\s*$/s, /refused.*<b>cheat<\/b>\s+\[1\]/s, /effect.*boom/s, /accepted.*afar/s]) {
    await log.filter({ hasText: entry }).waitFor();
  }
  assert.equal(await log.count(), 4);
  await panel(page, "State").getByText("count 2", { exact: true }).waitFor();
  await panel(page, "State").getByText('note "<img src=x>"', { exact: true }).waitFor();
  await panel(page, "Traffic")
    .getByText(/^shared\.clock [1-9]/)
    .waitFor();
  await second.evaluate(() => Array.from({ length: 300 }, () => g.fx("spark")));
  await becomes(() => log.count(), 200);

  save("art/deep/level.json", "{}");
  await until(phone, (old) => window.g?.room?.code !== old && window.g?.players.length === 3, code);
});

test("a save restarts the match with the new code, and errors name the author's file and line", async () => {
  const [page, first, second] = await openWith(COUNTER);
  const ids = await idsOf([first, second]);
  await start(first, second);
  const errors = panel(page, "Errors").getByRole("listitem");

  save("main.js", "// one\nconst a = ;\n");
  await errors.filter({ hasText: /main\.js:2 screens 1, 2.*SyntaxError.*const a = ;/s }).waitFor();
  save("main.js", "Game({\n  multiplayer: { seats: 2 },\n  update: (g) => g.me.set({ hp: 1 }),\n});");
  await errors.filter({ hasText: /main\.js:3 screens 1, 2.*hp/s }).waitFor();
  assert.equal(await errors.count(), 1);
  assert.deepEqual(await idsOf([first, second]), ids);
  await hosts(page, 1);
  page.errors.length = 0;
});

test("an open world's traffic is told apart too", async () => {
  const [page] = await openWith(`Game({
    multiplayer: { dropIn: true, view: 500, player: { x: Number, y: Number } },
    update: (g) => g.me.set({ x: 100 * Math.sin(g.now) }),
  });`);
  await panel(page, "Traffic")
    .getByText(/^players\.x [1-9]\d/)
    .waitFor();
});

test("a move that disagrees with the rules shows as corrections of its field, on the guest's screen", async () => {
  const [page, host, guest] = await openWith(`Game({
    multiplayer: { player: { x: Number, y: Number }, input: { x: [-1, 1] } },
    move: (g, p) => ({ x: p.x + 1, y: p.y + Math.random() }),
  });`);
  await start(host, guest);
  await screen(page, 2)
    .getByText(/\d+ corrected/)
    .waitFor();
  await screen(page, 2).locator("iframe").click();
  const rows = panel(page, "Corrections").getByRole("listitem");
  await rows.waitFor();
  const name = await guest.evaluate(() => tickcli.room.me.name);
  assert.match(await rows.innerText(), new RegExp(`^${name}\\.y\\s+\\d+× by [\\d.]+, up to [\\d.]+$`));
  assert.equal(await screen(page, 1).getByText("corrected").count(), 0);
});

/** Waits for these errors, each given as its place and a part of its message, and no others. */
async function assertErrors(page, expected) {
  const rows = panel(page, "Errors").getByRole("listitem");
  const shown = async () =>
    (await rows.allInnerTexts())
      .map((text) => expected.find(([place, part]) => text.startsWith(`${place} `) && text.includes(part)) ?? [text])
      .sort();
  await becomes(shown, [...expected].sort());
  page.errors.length = 0;
}

test("a missing file is named, with the line that asks for it in whatever way", async () => {
  save("lib/game.js", `export const load = (src) => Object.assign(new Image(), { src });\nimport("./gone.js");`);
  save("broken.png", "not a picture");
  const [page] = await openWith(`// Not "hero.png" here.
    import("./lib/game.js").then(({ load }) =>
      load("art/épée.png"));
    new Image().src = "hero.png";
    new Image().src = "tile" + 7 + ".png";
    new Image().src = "broken.png";
    new Audio("theme.ogg");
    fetch("/level.json?v=2");
    const request = new XMLHttpRequest(); request.open("GET", "atlas" + ".xml"); request.send();
    document.documentElement.style.background = "url(sky.jpg)";
    const g = Game({});
    g.sound("x.mp3");
    g.sound("coinn");
    g.sound("coin");
    fetch("index.html");`);
  await assertErrors(page, [
    ["lib/game.js:2", 'no file "lib/gone.js"'],
    ["main.js:3", 'no file "art/épée.png"'],
    ["main.js:4", 'no file "hero.png"'],
    ["main.js:5", 'no file "tile7.png"'],
    ["main.js:6", '"broken.png" did not load'],
    ["main.js:7", 'no file "theme.ogg"'],
    ["main.js:8", 'no file "/level.json"'],
    ["main.js:9", 'no file "atlas.xml"'],
    ["main.js:10", 'no file "sky.jpg"'],
    ["main.js:12", 'no file "x.mp3"'],
    ["main.js:13", 'no tone or file "coinn". The tones are beep'],
  ]);
});

test("NaN, a misspelt option and a wrong import are shown at their own lines", async (t) => {
  const html = readFileSync(join(folder, "index.html"), "utf8");
  save("index.html", html.replace('src="main.js"', 'type="module" src="main.js"'));
  t.after(() => save("index.html", html));
  const [page, first, second] = await openWith(`Game({
    host(g) {
      g.shared.set({ a: { b: [{ c: [{ d: [{ e: [0 / 0] }] }] }] } });
    },
  });`);
  await start(first, second);
  await assertErrors(page, [["main.js:3", "e[0] is NaN"]]);

  save("lib/rules.js", "export const rules = {\n  onJion() {},\n};");
  save("lib/more.js", '\n\nimport "./lost.js";');
  for (const [code, ...expected] of [
    ["Game({\n  setup() {},\n  onfx() {},\n});", "main.js:3", 'no option "onfx"'],
    ["Game({\n  multiplayer: {\n    maxx: 2,\n  },\n});", "main.js:3", 'no option "maxx"'],
    ['import { rules } from "./lib/rules.js";\nGame({ ...rules });', "lib/rules.js:2", 'no option "onJion"'],
    ['\nimport "./lib/more.js";', "lib/more.js:3", 'no file "lib/lost.js"'],
    ['\nimport { ruels } from "./lib/rules.js";', "main.js:2", "'ruels'"],
    ['\nimport "some-package";', "main.js:2", '"some-package"'],
  ]) {
    save("main.js", code);
    await assertErrors(page, [expected]);
  }
  save("index.html", `<!doctype html>\n<img src=logo.png>\n<script type="module">\nimport "./none.js";</script>`);
  await assertErrors(page, [
    ["index.html:2", 'no file "logo.png"'],
    ["index.html:4", 'no file "none.js"'],
  ]);
});

test("a removed screen hands on the keys and the inspector", async () => {
  const [page, first, second] = await openWith(COUNTER);
  await start(first, second);
  await screen(page, 2).locator("iframe").click();
  await badge(page, 2, "Keys").waitFor();
  await press(page, 2, "Remove player");
  await badge(page, 1, "Keys").waitFor();
  await panel(page, "State").getByText("as screen 1 has it").waitFor();
  await page.keyboard.down("KeyD");
  await until(first, () => g.key("KeyD"));
});

test("a screen that was dropped during a save joins the new room when its link is back", async () => {
  const [page, first, second] = await openWith(COUNTER);
  for (const [number, other] of [
    [2, first],
    [1, second],
  ]) {
    const old = await other.evaluate(() => g.room.code);
    await press(page, number, "Drop");
    save("main.js", `${COUNTER}\nwindow.edition = ${number};`);
    for (const frame of [first, second]) await until(frame, (number) => edition === number, number);
    await inRoom(other);
    await press(page, number, "Drop");
    await seated(page, 2, old);
  }
});

test("the first screen can play alone", async () => {
  const [page, first, second] = await openWith(COUNTER);
  await first.getByRole("button", { name: "Play alone" }).click();
  await until(first, () => g.room.alone && g.ready && g.shared.clock > 0);
  await page.getByRole("button", { name: "Add player" }).click();
  await until(second, () => g.players.length === 2 && g.room.isHost);
  assert.equal(await first.evaluate(() => g.room.alone), true);
});

test("the round trip that is shown follows a new delay", async () => {
  const [page] = await openWith(COUNTER);
  const isSlow = (slow) => Number.parseInt(document.querySelector(".rtt").textContent, 10) >= 1000 === slow;
  // The usual pings, 5 s apart, would take 15 s.
  const shown = (slow) => until(page, isSlow, slow, 10_000);
  await screen(page, 1).getByLabel("Delay").selectOption("500 ms");
  await shown(true);
  await screen(page, 1).getByLabel("Delay").selectOption("None");
  await shown(false);
});

test("the screens are isolated for as long as the game's _headers asks for it", async () => {
  const [page] = await openWith(COUNTER);
  const isolated = (is) =>
    frames.length === 2 && Array.from(window).every((f) => f.g.room.online && f.crossOriginIsolated === is);
  save("_headers", codeBlocks("publishing.md", "text")[0]);
  await until(page, isolated, true);
  rmSync(join(folder, "_headers"));
  await until(page, isolated, false);
});
