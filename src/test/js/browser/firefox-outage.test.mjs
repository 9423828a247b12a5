// Firefox slows each failed handshake. Left to that, its dials come about 13, 19 and 29 s into an outage.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before, describe, test } from "node:test";
import { SCRIPT, sleep, until } from "../../../../tools/harness/clients.mjs";
import { gamesFolder } from "../../../../tools/harness/games.mjs";
import { startHub } from "../../../../tools/harness/hub.mjs";
import { startProxy } from "../../../../tools/harness/proxy.mjs";
import { launchWindowed } from "../../../../tools/harness/windowed.mjs";

const OUTAGE_MS = 20_000;
/** A second of pause at most, and the rest for a busy machine. */
const BACK_WITHIN_MS = 3000;
const PAGE = `<!doctype html><script>${readFileSync(SCRIPT, "utf8")}</script>`;

let browser;
let hub;
before(async () => {
  [browser, hub] = await Promise.all([launchWindowed("Firefox"), startHub({ args: ["--origins", "*"] })]);
});
after(() => Promise.all([browser?.close(), hub?.stop()]));

async function serve(t, handler) {
  const server = createServer(handler);
  t.after(() => server.close().closeAllConnections());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** A site on another origin than the hub's. */
async function siteWith(t, headers) {
  const html = { "Content-Type": "text/html", Connection: "close", ...headers };
  return `http://127.0.0.1:${await serve(t, (_request, response) => response.writeHead(200, html).end(PAGE))}/`;
}

/** Each has a port of its own, which is what Firefox counts failures by. While `down` it answers 502, refuses or hangs. */
async function balancer(t, fault = 502) {
  const front = { handshakes: 0 };
  const noHub = await serve(t, (request, response) => {
    if (request.headers.upgrade) front.handshakes++;
    if (fault === "refuses") response.destroy();
    else if (fault !== "hangs") response.writeHead(fault, { Connection: "close" }).end();
  });
  const behind = { port: hub.port };
  const proxy = await startProxy(behind);
  t.after(() => proxy.close());
  return Object.assign(front, {
    url: proxy.url,
    down() {
      behind.port = noHub;
      proxy.cut();
    },
    up: () => (behind.port = hub.port),
  });
}

async function join(t, url, front, { dropIn = false } = {}) {
  const page = await browser.open(url, { width: 200, height: 200 });
  t.after(() => page.close());
  const enter = async ([hub, namespace, dropIn]) => {
    const room = await tickcli.create({ hub }).join({ spec: { namespace, dropIn }, local: dropIn });
    window.room = room;
    // Noted here, so that no wait for the driver counts.
    room.on("change", () => {
      window.onlineAt = room.online ? (window.onlineAt ?? Date.now()) : undefined;
    });
    return room.me.id;
  };
  return Object.assign(page, { id: await page.evaluate(enter, [front.url, `on-${new URL(front.url).port}`, dropIn]) });
}

async function assertComesBack(t, page, front, limit = BACK_WITHIN_MS) {
  await sleep(OUTAGE_MS);
  assert.equal(await page.evaluate(() => room.online), false);
  const upAt = Date.now();
  front.up();
  const took = (await page.until((upAt) => onlineAt >= upAt && onlineAt, upAt)) - upAt;
  t.diagnostic(`Back after ${took} ms, and ${front.handshakes} failed handshakes.`);
  assert.ok(took < limit);
  assert.ok(front.handshakes <= 4);
}

async function assertKeepsSeat(t, url, front, limit) {
  const page = await join(t, url, front);
  front.down();
  await assertComesBack(t, page, front, limit);
  assert.equal(await page.evaluate(() => room.me.id), page.id);
}

describe("in Firefox, soon after a long outage", { concurrency: true }, () => {
  test("a page from disk has its seat back", async (t) => {
    const file = `file://${gamesFolder({ "index.html": PAGE })}/index.html`;
    await assertKeepsSeat(t, file, await balancer(t, "refuses"));
  });

  test("so has one with COEP, whose balancer answered 502", async (t) => {
    await assertKeepsSeat(t, await siteWith(t, { "Cross-Origin-Embedder-Policy": "require-corp" }), await balancer(t));
  });

  test("so has one whose hub was frozen", async (t) => {
    // The probe that is out when the hub is back may hang for 4 s.
    await assertKeepsSeat(t, await siteWith(t), await balancer(t, "hangs"), BACK_WITHIN_MS + 4000);
  });

  test("a drop-in page that began without a hub is in a room", async (t) => {
    const front = await balancer(t);
    front.down();
    // It pauses for up to 4 s between joins.
    await assertComesBack(t, await join(t, await siteWith(t), front, { dropIn: true }), front, BACK_WITHIN_MS + 3000);
  });

  test("a page whose policy allows no probe has gone on dialling", async (t) => {
    const front = await balancer(t);
    const page = await join(t, await siteWith(t, { "Content-Security-Policy": "connect-src ws:" }), front);
    front.down();
    // With probes, the fifth would come after 100 s.
    await until(() => front.handshakes >= 5, 25_000);
    front.up();
    assert.equal(await page.until(() => room.online && room.me.id), page.id);
  });
});
