import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { freePorts, startHub, target, tempFolder } from "../support/hub.mjs";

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
    hub = await startHub({ jar, cwd, jvm: [], env: { ROOMHUB_GAMES: "mine" } });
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

  test("serves the scripts and their maps at the top and inside every game", async () => {
    for (const name of ["room.js", "game.js", "room.js.map", "game.js.map"]) {
      const script = await text(`/${name}`);
      assert.match(script, name.endsWith(".map") ? /"mappings"/ : /sourceMappingURL/);
      assert.equal(await text(`/games/tag/${name}`), script);
      assert.equal(await text(`/games/maze/${name}`), script);
    }
    assert.equal((await fetch(`${hub.url}/room.js`)).headers.get("content-encoding"), "gzip");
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
