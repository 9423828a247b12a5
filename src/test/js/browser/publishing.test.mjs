// Games that live outside the hub: on a portal, in a Vite project, and as a bot.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { WebSocket } from "ws";
import { becomes, tickcli as sdk } from "../../../../tools/harness/clients.mjs";
import { writeFiles } from "../../../../tools/harness/games.mjs";
import { startHub, target, tempFolder } from "../../../../tools/harness/hub.mjs";
import { codeBlocks } from "../support/docs.mjs";
import { BARE_PAGE, inRoom, leave, start, until, usePages } from "../support/play.mjs";
import { assertRefereed } from "../support/refereed.mjs";

const checkout = join(target, "..");
const games = tempFolder();
const project = tempFolder();

const ISOLATION = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** One server of `games`, which is two sites to a browser. */
const elsewhere = createServer(({ url }, response) => {
  const file = join(games, new URL(url, "http://any").pathname);
  response.setHeader("content-type", file.endsWith(".js") ? "text/javascript" : "text/html");
  if (url.includes("isolated")) response.setHeaders(new Headers(ISOLATION));
  response.end(existsSync(file) ? readFileSync(file) : "");
});
await once(elsewhere.listen(0, "127.0.0.1"), "listening");
after(() => elsewhere.close().closeAllConnections());
const [allowed, other] = ["localhost", "127.0.0.1"].map((host) => `http://${host}:${elsewhere.address().port}`);
const site = usePages(() => startHub({ args: ["--games", games, "--origins", `${allowed},http://*.portal.example`] }));

const run = (cwd, command, ...args) => execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe" });
const tool = (name, ...args) => run(project, join(checkout, "node_modules/.bin", name), ...args);

test("a portal's frame plays on a hub elsewhere, and its invite leads through the portal", async () => {
  const [game, portal] = codeBlocks("publishing.md", "html").map((html) =>
    html
      .replaceAll("https://hub.example", site.hub.url)
      .replace("https://files.portal.example", allowed)
      .replace("https://portal.example", other),
  );
  writeFileSync(join(games, "dots.html"), game);
  writeFileSync(join(games, "dots"), portal);
  const options = { screen: "desktop", initScript: "delete Navigator.prototype.clipboard" };
  const host = (await site.open(`${other}/dots`, options)).frames()[1];
  await host.getByRole("button", { name: "Copy invite link" }).click();
  const invite = await host.getByRole("textbox").inputValue();
  assert.equal(invite, `${other}/dots?room=${await host.evaluate(() => tickcli.room.code)}`);
  const guest = (await site.open(invite, options)).frames()[1];
  await inRoom(guest);
  await start(host, guest);

  const reloaded = host.page();
  await reloaded.reload();
  await until(reloaded.frames()[1], () => tickcli.room.started);
  assert.equal(reloaded.url(), invite);

  const refused = await site.open(`${other}/dots.html`);
  await refused.getByText(/does not take players from this site.*--origins/).waitFor();
  assert.equal(await refused.evaluate(() => tickcli.room), null);
});

test("a site with copies of the two scripts alone gets a cup's bracket from the hub", async () => {
  for (const name of ["room.js", "game.js"]) cpSync(join(target, "classes/webroot", name), join(games, name));
  const game = `Game({ hub: "${site.hub.url}", namespace: "copied", multiplayer: { cup: true } })`;
  const scripts = `<script src="room.js"></script><script src="game.js"></script><script>${game}</script>`;
  writeFileSync(join(games, "cup.html"), `<!doctype html><meta charset="utf-8">${scripts}`);
  const first = await site.enter(`${allowed}/cup.html`);
  await start(first, await site.enter(first.url()));
  await first.evaluate(() => tickcli.room.gameOver(tickcli.room.me.id));
  await first.getByRole("group", { name: "Cup bracket" }).waitFor();
});

/** A page with no charset. */
const pageWith = (from, namespace, attribute = "") =>
  `<!doctype html><script ${attribute} src="${from}room.js"></script><script ${attribute} src="${from}game.js"></script>
  <script>Game({ hub: "${site.hub.url}", namespace: "${namespace}", lang: "fr" })</script>`;

/** The parts that come on demand: a language, the room list and the QR code. */
async function assertWholeCard(url) {
  const host = await site.enter(url, { screen: "desktop" });
  await host.getByRole("button", { name: /QR/ }).click();
  const painted = (canvas) => canvas.getContext("2d").getImageData(4, 4, 1, 1).data[3];
  await becomes(() => host.getByRole("img", { name: /QR/ }).evaluate(painted), 255);
  await host.evaluate(() => tickcli.room.rename("Zoé"));
  const guest = await site.enter(url, { screen: "desktop" });
  await guest.getByText(/Zoé/).waitFor();
  await guest.getByText(/ · /).first().waitFor();
  assert.equal(await guest.getByText(/[ÂÃâ]/).count(), 0);
  return guest;
}

for (const onDemand of [[], ["roomhub-extras.js", "qr.js", "roomhub-fr.js"]]) {
  test(`a page with no charset beside copies of ${2 + onDemand.length} scripts has its QR code and room list`, async () => {
    const folder = `copies${onDemand.length}`;
    for (const name of ["room.js", "game.js", ...onDemand]) {
      cpSync(join(target, "classes/webroot", name), join(games, folder, name));
    }
    writeFiles(games, { [`${folder}/page.html`]: pageWith("", folder) });
    const page = await assertWholeCard(`${allowed}/${folder}/page.html`);
    assert.notEqual(await page.evaluate(() => document.characterSet), "UTF-8");
  });
}

test("another site's isolated page loads the SDK and what it loads on demand", async () => {
  writeFiles(games, {
    "isolated.html": pageWith(`${site.hub.url}/`, "isolated"),
    "isolated-cors.html": pageWith(`${site.hub.url}/games/tag/`, "isolated", "crossorigin"),
  });
  assert.equal(await (await assertWholeCard(`${allowed}/isolated.html`)).evaluate(() => crossOriginIsolated), true);
  await site.enter(`${allowed}/isolated-cors.html`);
});

test("an engine's export runs from compressed files, and is isolated by the documented _headers", async () => {
  const wasm = Buffer.from("\0asm\x01\0\0\0");
  writeFiles(games, {
    "engine/_headers": codeBlocks("publishing.md", "text")[0],
    "engine/index.html": `${BARE_PAGE}<script src="a.js.gz"></script><script src="b.js.br"></script>`,
    "engine/a.js.gz": gzipSync('log.push("é");'),
    "engine/b.js.br": brotliCompressSync('log.push("b");'),
    "engine/a.wasm.gz": gzipSync(wasm),
    "engine/b.wasm.br": brotliCompressSync(wasm),
    "engine/a.data.gz": gzipSync("data"),
    "engine/worker.js": "onmessage = ({ data }) => postMessage((data[0] = +crossOriginIsolated));",
  });
  const page = await site.enter(`${site.hub.url}/games/engine/`, { game: () => ({}) });
  const outcome = await page.evaluate(async () => {
    for (const name of ["a.wasm.gz", "a.wasm", "b.wasm.br"]) await WebAssembly.instantiateStreaming(fetch(name));
    const shared = new Int32Array(new SharedArrayBuffer(4));
    await new Promise((onmessage, onerror) => {
      Object.assign(new Worker("worker.js"), { onmessage, onerror }).postMessage(shared);
    });
    return [...log, await (await fetch("a.data.gz")).text(), crossOriginIsolated, shared[0]];
  });
  assert.deepEqual(outcome, ["é", "b", "data", true, 1]);
});

test("a pattern in --origins lets a portal's subdomains join, and no lookalike", async () => {
  const joinFrom = (origin) => {
    class FromThere extends WebSocket {
      constructor(url) {
        super(url, { origin });
      }
    }
    return sdk.create({ hub: site.hub.url, WebSocket: FromThere }).join({ spec: { namespace: "pattern" } });
  };
  (await joinFrom("http://v6.files.portal.example")).leave();
  await assert.rejects(joinFrom("http://evilportal.example"), { code: "denied" });
});

test("the packed package installs, imports without a DOM, and its types pass right code and fail wrong code", () => {
  const [{ filename }] = JSON.parse(run(checkout, "npm", "pack", "--json", "--pack-destination", project));
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  run(project, "npm", "install", "--offline", "--no-audit", `./${filename}`);
  cpSync(join(checkout, "src/test/consumer"), project, { recursive: true });
  const imports = `const [room, game] = [await import("roomhub/room"), await import("roomhub")];
    process.stdout.write([typeof room.tickcli.join, typeof game.Game, room.tickcli === game.tickcli].join())`;
  assert.equal(run(project, process.execPath, "--input-type=module", "-e", imports), "function,function,true");
  for (const module of ["preserve", "nodenext"]) tool("tsc", "--module", module);
});

test("the documented test of a game's rules passes with it", () => {
  const main = readFileSync(join(checkout, "src/main/resources/new-game/main.js"));
  writeFiles(project, { "my-game/main.js": main, "my-game.test.mjs": codeBlocks("testing-a-game.md", "js")[0] });
  // Or it would report to this test's runner.
  const env = { ...process.env, NODE_TEST_CONTEXT: undefined };
  const report = execFileSync(process.execPath, ["--test", "--test-reporter=tap"], { cwd: project, env });
  assert.match(`${report}`, /^# pass 1$/m);
});

/** The built game, with one page from the hub and one from another site. */
async function enterBuilt() {
  const first = await site.enter(`${site.hub.url}/games/built/`);
  const second = await site.enter(`${allowed}/built/index.html${new URL(first.url()).search}&hub=${site.hub.url}`);
  return [first, second];
}

async function countToTwo(first, second) {
  await start(first, second);
  await first.getByRole("button", { name: "0" }).click();
  await second.getByRole("button", { name: "1" }).click();
  for (const page of [first, second]) await until(page, (id) => tickcli.room.result?.winner === id, second.id);
}

test("a game that Vite built from it is played from the hub and from another site", async () => {
  tool("vite", "build", "--base", "./", "--outDir", join(games, "built"));
  await countToTwo(...(await enterBuilt()));

  const html = readFileSync(join(games, "built/index.html"), "utf8");
  writeFileSync(join(games, "built/nl.html"), html.replace('lang="en"', 'lang="nl"'));
  const dutch = await site.open(`${site.hub.url}/games/built/nl.html`);
  await dutch.getByRole("button", { name: "Meedoen met code" }).waitFor();

  const lost = await site.open(`${allowed}/built/index.html`);
  assert.match(lost.errors.pop(), /needs the option "hub"/);
});

test("the same pages get a referee that is bundled with the package, from a folder that holds nothing else", async () => {
  const contents = `import { Game } from "roomhub";
    Game({
      title: "Count to two",
      setup: (g) => g.shared.set({ count: 0, refereed: g.refereed }),
      onAction(g, from) {
        g.shared.set({ count: g.shared.count + 1 });
        if (g.shared.count === 2) g.gameOver(from);
      },
    });`;
  const bundle = { stdin: { contents, resolveDir: project }, bundle: true, format: "esm", write: false };
  const [{ text }] = buildSync(bundle).outputFiles;
  assert.match(text, /No hub serves this page/);
  writeFiles(games, { "count/referee.js": text });
  const pages = await enterBuilt();
  for (const page of pages) await until(page, () => tickcli.room.refereed);
  await countToTwo(...pages);
  assert.deepEqual(await pages[1].evaluate(() => ({ ...tickcli.room.shared })), { count: 2, refereed: true });
  await assertRefereed(site.hub, ...pages);
});

test("so does a portal's frame, which has no rules of its own", async () => {
  writeFiles(games, { "dots-rules/referee.js": 'Game({ title: "Dots", onAction: (g, from) => g.gameOver(from) });' });
  const frame = (await site.open(`${other}/dots`, { screen: "desktop" })).frames()[1];
  const id = await inRoom(frame);
  await until(frame, () => tickcli.room.refereed);
  await start(frame);
  await frame.evaluate(() => tickcli.room.act("win"));
  assert.deepEqual(await until(frame, () => tickcli.room.result), { winner: id });
  await assertRefereed(site.hub, frame);
});

test("the documented bot plays Tag, and leaves with the last person", { timeout: 120_000 }, async (t) => {
  const [code] = codeBlocks("publishing.md", "js");
  assert.ok(code.split("\n").length <= 20);
  writeFileSync(join(project, "bot.mjs"), code);
  cpSync(join(checkout, "node_modules/ws"), join(project, "node_modules/ws"), { recursive: true });
  const page = await site.enter(`${site.hub.url}/games/tag/`);
  const bot = spawn(process.execPath, ["bot.mjs", page.url()], { cwd: project, stdio: "inherit" });
  const exit = once(bot, "exit");
  t.after(() => bot.kill());
  await until(page, () => tickcli.room.players.at(-1).name === "Bot");
  await start(page);
  await until(page, () => tickcli.room.shared.stars[tickcli.room.players.at(-1).id] >= 1, null, 60_000);
  await leave(page);
  assert.deepEqual(await exit, [0, null]);
});
