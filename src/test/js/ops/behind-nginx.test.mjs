// bin/cluster as a person runs it, with a real nginx that has its default time-outs.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, openPage } from "../../../../tools/harness/browser.mjs";
import { until as eventually, sleep } from "../../../../tools/harness/clients.mjs";
import { target, tempFolder } from "../../../../tools/harness/hub.mjs";
import { answersOk, statusAt } from "../support/admin.mjs";
import { inRoom, start, until } from "../support/play.mjs";

const CLUSTER = join(target, "../bin/cluster");
const NGINX_TIMEOUT_MS = 60_000;
const START_DEADLINE_MS = 240_000;

const temp = tempFolder();
const pages = [];
const requested = [];
const sockets = [];
let cluster;
let browser;
let output = "";
let url;
let monitor;
let quietSince;

const pids = () => [...output.matchAll(/^Node \d {2}pid (\d+)/gm)].map(([, pid]) => Number(pid));

function alive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

async function open(address) {
  const page = await openPage(browser, null, {
    viewport: { width: 400, height: 600 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.on("request", (request) => requested.push(request.url()));
  page.on("websocket", (socket) => sockets.push(socket));
  await page.goto(address);
  pages.push(page);
  return page;
}

before(async () => {
  cluster = spawn(CLUSTER, ["--port", "0", "--path", "a/b"], {
    env: {
      ...process.env,
      TMPDIR: temp,
      JDK_JAVA_OPTIONS: `-XX:TieredStopAtLevel=1 -Xmx512m -Djava.io.tmpdir=${tempFolder()}`,
    },
    // A process group of its own, as a terminal would give it.
    detached: true,
  });
  for (const stream of [cluster.stdout, cluster.stderr]) stream.on("data", (text) => (output += text));
  browser = await launchBrowser();
  await eventually(() => output.includes("Ctrl-C") || cluster.exitCode !== null, START_DEADLINE_MS);
  assert.equal(cluster.exitCode, null, output);
  url = /ready at (\S+)/.exec(output)[1];
  monitor = /monitor is at (\S+)/.exec(output)[1];
});
after(() => {
  cluster.kill();
  return browser?.close();
});

test("the gallery, scripts, socket and invite link stay under the proxy's path", async () => {
  assert.match(url, /^http:\/\/127\.0\.0\.1:\d+\/a\/b\/$/);
  const ann = await open(url.slice(0, -1));
  await ann.getByRole("link", { name: /^Tag/ }).click();
  await inRoom(ann);
  await ann.getByRole("button", { name: "Copy invite link" }).click();
  await ann.getByText("Link copied.").first().waitFor();
  const link = await ann.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.startsWith(`${url}games/tag/?`), link);

  // As typed without the slash, which the hub adds by a redirect.
  await inRoom(await open(link.replace("/?", "?")));
  await until(ann, () => tickcli.room.players.filter(({ id }) => !tickcli.room.isBot(id)).length === 2);
  quietSince = performance.now();

  assert.deepEqual(
    requested.slice(1).filter((address) => !address.startsWith(url) && !address.startsWith("data:")),
    [],
  );
  assert.ok(requested.includes(`${url}games/tag/room.js`));
  for (const socket of sockets) assert.equal(socket.url(), `${url.replace("http", "ws")}ws`);
  for (const page of pages) assert.deepEqual([...page.errors, ...page.consoleErrors], []);
});

test("a lobby in which nobody does anything outlasts nginx's time-out on the same sockets", async () => {
  const playing = sockets.filter((socket) => !socket.isClosed());
  assert.equal(playing.length, 2);
  const dialled = sockets.length;

  await sleep(quietSince + NGINX_TIMEOUT_MS + 2000 - performance.now());

  assert.deepEqual([sockets.length, ...playing.map((socket) => socket.isClosed())], [dialled, false, false], output);
});

test("a taken port, a wrong path and a missing nginx each get one line", () => {
  for (const [args, env, reason] of [
    [["--port", new URL(url).port], {}, /already in use.*--port/],
    [["--path", "/a; b"], {}, /--path/],
    [[], { NGINX: join(temp, "none") }, /apt-get install nginx/],
  ]) {
    const { status, stderr } = spawnSync(CLUSTER, args, { env: { ...process.env, ...env }, encoding: "utf8" });
    assert.equal(status, 1);
    assert.match(stderr, /^roomhub: .+\n$/);
    assert.match(stderr, reason);
  }
});

test("the match and the monitor go on when the room's node is killed by its printed pid", async () => {
  await start(...pages);
  const { address } = (await statusAt(monitor)).find((node) => node.rooms === 1);
  const [, name, pid] = new RegExp(`^(Node \\d)  pid (\\d+).*\\(${address} `, "m").exec(output);
  for (const page of pages) await page.evaluate(() => void tickcli.room.on("resume", () => (window.resumed = true)));
  process.kill(Number(pid), "SIGKILL");

  await eventually(async () => (await statusAt(monitor)).some((node) => node.report?.failovers === 1));
  for (const page of pages)
    await until(page, () => window.resumed && tickcli.room.online && tickcli.room.phase === "playing");
  await pages[1].evaluate(() => tickcli.room.rename("Survivor"));
  await until(pages[0], () => tickcli.room.players.some((player) => player.name === "Survivor"));

  assert.match(output, new RegExp(`${name} has ended`));
  assert.doesNotMatch(output, /\tat /, "a lost node is no reason for a stack trace");
  cluster.stdin.write("\n");
  await eventually(() => pids().length === 4);
  assert.ok(alive(pids()[3]));
});

test("Ctrl-C stops the nodes and nginx, and leaves no files", async () => {
  const nginx = Number(readFileSync(join(temp, readdirSync(temp)[0], "nginx.pid"), "utf8"));
  process.kill(-cluster.pid, "SIGINT");

  assert.deepEqual(await once(cluster, "exit"), [0, null]);
  assert.deepEqual([nginx, ...pids()].filter(alive), []);
  assert.equal(await answersOk(url), false);
  assert.deepEqual(readdirSync(temp), []);
});
