import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";
import { freePorts, QUICK_START, startHub, target, tempFolder } from "../../../../tools/harness/hub.mjs";
import { codeBlocks } from "../support/docs.mjs";

const NO_LOCALE = { LANG: undefined, LC_ALL: undefined, LC_CTYPE: undefined };

describe("the jar, copied to another folder", () => {
  const cwd = join(tempFolder(), "my hub");
  const jar = join(cwd, "copy.jar");
  let hub;

  function write(path, text) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }

  async function text(path) {
    const response = await fetch(hub.url + path);
    assert.equal(response.status, 200, path);
    return response.text();
  }

  async function assertRefused(options, reason) {
    const started = startHub({ jar, cwd, ...options }).then((unwanted) => unwanted.kill());
    await assert.rejects(started, ({ exitCode, output }) => {
      assert.equal(exitCode, 1);
      assert.match(output, /^roomhub: .+\n$/);
      assert.match(output, reason);
      assert.doesNotMatch(output, /hunter2/);
      return true;
    });
  }

  before(async () => {
    write("mine/maze/index.html", "<title>Maze</title>");
    write("webroot/room.js", "a stray file");
    copyFileSync(join(target, "roomhub.jar"), jar);
    hub = await startHub({ jar, cwd, jvm: [], env: { ROOMHUB_GAMES: "mine", ...NO_LOCALE } });
  });
  after(() => hub?.stop());

  test("prints only where to open it", () => {
    assert.match(hub.output(), /^Roomhub is ready at http:\/\/127\.0\.0\.1:\d+\/\n.*phone.*\n$/);
  });

  test("serves Tag and the operator's game", async () => {
    assert.match(await text("/"), /href="games\/maze\/".*href="games\/tag\/"/s);
    assert.match(await text("/games/tag/main.js"), /Game\(/);
    assert.equal(await text("/games/maze/"), "<title>Maze</title>");
  });

  test("serves names in any script though it has no locale, and hides what it should of them", async () => {
    const large = "x".repeat(3_000_000);
    const served = { "index.html": "<title>Fencing</title>", "épée.txt": "small", "武器/剣 1%.txt": large };
    const hidden = { ".é": "", "referee/é.js": "export {};", "referee.js": 'import "./referee/é.js"; Game({});' };
    for (const [name, content] of Object.entries({ ...served, ...hidden })) write(`mine/été/${name}`, content);
    const path = (name) => encodeURI(`/games/été/${name}`);
    for (const [name, content] of Object.entries(served)) assert.ok((await text(path(name))) === content, name);
    assert.match(await text("/"), /href="games\/%C3%A9t%C3%A9\/"/);
    for (const name of [...Object.keys(hidden), "é\0"])
      assert.equal((await fetch(hub.url + path(name))).status, 404, name);
  });

  test("says what to set for an option's path that it cannot read without a locale", () =>
    assertRefused({ args: ["--games", "mine/été"], env: NO_LOCALE }, /set LC_ALL=C\.UTF-8/));

  test("is given a locale by bin/run", () => {
    // A copy with no sources beside it builds nothing.
    const root = tempFolder();
    for (const file of ["bin/run", "target/roomhub.jar"]) cpSync(join(target, "..", file), join(root, file));
    const env = { ...process.env, ...NO_LOCALE };
    execFileSync(join(root, "bin/run"), ["new", "épée"], { cwd: root, env, stdio: "pipe" });
    assert.ok(readdirSync(join(root, "épée")).includes("index.html"));
  });

  test("serves the scripts and their maps at the top and inside every game", async () => {
    for (const name of ["room.js", "game.js", "room.js.map", "game.js.map"]) {
      const script = await text(`/${name}`);
      assert.match(script, name.endsWith(".map") ? /"mappings"/ : /sourceMappingURL/);
      assert.equal(await text(`/games/tag/${name}`), script);
      assert.equal(await text(`/games/maze/${name}`), script);
    }
  });

  for (const [name, words, source] of [
    ["room.js", "No hub was given.", "src/main/ts/room/client/client.ts"],
    ["game.js", "game.js needs <script", "src/main/ts/game/index.ts"],
  ]) {
    test(`sends ${name} compressed, with a tag, and with a map that leads to the source`, async () => {
      const response = await fetch(`${hub.url}/${name}`);
      assert.equal(response.headers.get("content-encoding"), "gzip");
      const headers = { "if-none-match": response.headers.get("etag") };
      assert.equal((await fetch(response.url, { headers })).status, 304);

      const lines = (await response.text()).trimEnd().split("\n");
      const map = JSON.parse(await text(`/${lines.at(-1).replace("//# sourceMappingURL=", "")}`));
      const line = lines.findIndex((code) => code.includes(words));
      const found = new SourceMap(map).findEntry(line, lines[line].indexOf(words));
      assert.ok(found.originalSource.endsWith(source), found.originalSource);
      const original = map.sourcesContent[map.sources.indexOf(found.originalSource)];
      assert.ok(original.split("\n")[found.originalLine].includes(words));
    });
  }

  test("serves nothing of the playground", async () => {
    for (const path of ["playground/status", "playground/probe.js", "playground/index.html", "games/dev/"]) {
      assert.equal((await fetch(`${hub.url}/${path}`)).status, 404, path);
    }
  });

  test("is started and stopped by the documented Java program", { timeout: 120_000 }, async (t) => {
    const folder = tempFolder();
    cpSync(join(cwd, "mine"), join(folder, "my-games"), { recursive: true });
    writeFileSync(join(folder, "Arcade.java"), codeBlocks("hub.md", "java")[0]);
    const stdio = ["pipe", "pipe", "inherit"];
    const program = spawn("java", [...QUICK_START, "-cp", jar, "Arcade.java"], { cwd: folder, stdio });
    t.after(() => program.kill("SIGKILL"));
    const [said] = await once(createInterface(program.stdout), "line");
    const [url] = /http\S+/.exec(said);
    assert.equal(await (await fetch(`${url}games/maze/`)).text(), "<title>Maze</title>");
    program.stdin.write("\n");
    assert.deepEqual(await once(program, "exit"), [0, null]);
  });

  test("writes nothing outside its data folder", () => {
    assert.deepEqual(readdirSync(cwd).sort(), ["copy.jar", "mine", "webroot"]);
  });

  test("lists its options", () => {
    assert.match(execFileSync("java", ["-jar", jar, "--help"], { encoding: "utf8" }), /--idle-ms=MS/);
  });

  test("refuses a wrong value in one line", () => assertRefused({ args: ["--idle-ms", "soon"] }, /--idle-ms/));

  test("refuses a taken port in one line", () => assertRefused({ port: hub.port }, /already in use.*--port/));

  test("refuses a data folder that is a file in one line", () => assertRefused({ data: jar }, /--data/));

  test("refuses a database that is not there in one line, without the password", async () => {
    const [port] = await freePorts(1);
    const url = `jdbc:postgresql://127.0.0.1:${port}/hub?user=hub&password=hunter2`;
    await assertRefused({ args: ["--db", url] }, /database.*refused/);
  });
});
