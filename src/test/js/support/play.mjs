// What a person does with a game's page, for the tests of the shell and its games.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { WebSocket } from "ws";
import { launchBrowser, openPage } from "../../../../tools/harness/browser.mjs";
import { tickcli as sdk } from "../../../../tools/harness/clients.mjs";
import { startHub, tempFolder } from "../../../../tools/harness/hub.mjs";

/** Software drawing costs by the pixel. */
const SMALL = { width: 400, height: 300 };

/** Runs in the head, with no markup and no CSS. The test's `fixture()` gives the options. */
export const BARE_PAGE = `<!doctype html><script src="room.js"></script><script src="game.js"></script>
<script>window.log = []; if (window.fixture) window.g = Game(fixture());</script>`;

/** A hub with the bare page at /games/bare/, and the given files beside it. */
export function startHubWithBarePage(files = {}, args = []) {
  const games = tempFolder();
  mkdirSync(join(games, "bare"));
  for (const [name, content] of Object.entries({ "index.html": BARE_PAGE, ...files })) {
    writeFileSync(join(games, "bare", name), content);
  }
  return startHub({ args: ["--games", games, ...args] });
}

/**
 * Waits until `check`, run in the page, gives something true, and resolves to that. A check that throws is tried again,
 * since what it reads may not be there yet.
 */
export async function until(page, check, argument, timeout) {
  const patient = new Function("argument", `try { return (${check})(argument); } catch { return false; }`);
  try {
    return await (await page.waitForFunction(patient, argument, { polling: 30, timeout })).jsonValue();
  } catch (cause) {
    const last = await page.evaluate(check, argument).catch((error) => error.message);
    throw new Error(`Never true: ${check}\nLast outcome: ${last}`, { cause });
  }
}

export const inRoom = (page) => until(page, () => window.tickcli?.room?.me.id);

/** The leader presses the main button once all are there, and every page runs its setup. */
export async function start(leader, ...others) {
  await until(leader, (count) => tickcli.room.players.length >= count, others.length + 1);
  const match = await leader.evaluate(() => tickcli.room.match + 1);
  await leader.getByRole("button", { name: /^(Start game|Play again)$/ }).click();
  const allReady = (match) => {
    const { room } = tickcli;
    return room.match === match && room.players.every((player) => player.away || room.loop.isReady(player.id));
  };
  for (const page of [leader, ...others]) await until(page, allReady, match);
}

/** Resolves to the rooms of `count` people who join the page, never host and do nothing, so that no bot has their places. */
export async function bystanders(t, hub, page, count) {
  const json = await page.evaluate(() =>
    JSON.stringify([tickcli.room.spec, tickcli.room.code], (_key, value) =>
      typeof value === "function" ? value.name : value,
    ),
  );
  const [spec, code] = JSON.parse(json, (_key, value) =>
    value === "Number" ? Number : value === "Boolean" ? Boolean : value,
  );
  const rooms = [];
  t.after(() => rooms.map((room) => room.leave()));
  while (rooms.length < count) {
    rooms.push(await sdk.create({ hub: hub.url, WebSocket }).join({ spec, code }));
    rooms.at(-1).setVisible(false);
  }
  await until(page, (id) => tickcli.room.players.some((player) => player.id === id), rooms.at(-1).me.id);
  return rooms;
}

/** Makes globals of what a module of the page's game exports. */
export const expose = (page, file) =>
  page.evaluate(async (file) => void Object.assign(window, await import(file)), file);

/** Headless pages are always visible, so this tells the page what a browser would. */
export function hide(page, hidden = true) {
  return page.evaluate((hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** An init script: `socket` is the page's newest, and while `cut` is true no other gets through. */
export const CUTTABLE = `window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); window.socket = this; if (window.cut) this.close(); }
};`;

/** An init script: `written` has every text that has been drawn on a canvas. */
export const READABLE = `window.written = new Set();
  CanvasRenderingContext2D.prototype.fillText = new Proxy(CanvasRenderingContext2D.prototype.fillText, {
    apply: (fillText, ctx, args) => written.add(String(args[0])) && fillText.apply(ctx, args),
  });`;

export async function leave(page) {
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("button", { name: /^Leave/ }).click();
}

/** Lets that many screen frames pass. */
export function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/**
 * Holds the arrow keys that lead to `target()` until `done()`; both run in the page. The keys are pressed from inside
 * it, since a hand that waits for the test process overshoots on a busy machine.
 */
export async function steer(page, target, done, timeout = 90_000) {
  const drive = (target, done) => {
    const timer = setInterval(() => {
      const { me } = tickcli.room;
      const finished = done();
      const { x, y } = finished ? me : target();
      const slack = Math.max(8, 0.38 * Math.hypot(x - me.x, y - me.y));
      const ways = { ArrowLeft: me.x - x, ArrowRight: x - me.x, ArrowUp: me.y - y, ArrowDown: y - me.y };
      for (const [code, far] of Object.entries(ways)) {
        dispatchEvent(new KeyboardEvent(far > slack ? "keydown" : "keyup", { code, key: code }));
      }
      window.arrived = finished;
      if (finished) clearInterval(timer);
    }, 15);
    window.arrived = false;
  };
  await page.evaluate(`(${drive})(${target}, ${done})`);
  await until(page, () => window.arrived, null, timeout);
}

/** Real touches: each call says where all the fingers are now, by name. */
export async function fingersOn(page) {
  const session = await page.context().newCDPSession(page);
  const names = [];
  let down = {};
  const send = (type, fingers) => {
    const touchPoints = Object.entries(fingers).map(([name, { x, y }]) => ({ x, y, id: names.indexOf(name) }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
  return async (fingers) => {
    names.push(...Object.keys(fingers).filter((name) => !names.includes(name)));
    const lifted = Object.entries(down).filter(([name]) => !(name in fingers));
    if (lifted.length) await send("touchEnd", Object.fromEntries(lifted));
    const landing = Object.keys(fingers).some((name) => !(name in down));
    if (Object.keys(fingers).length) await send(landing ? "touchStart" : "touchMove", fingers);
    down = fingers;
  };
}

/** A point of an element: `x` and `y` from -1 to 1, measured from its middle. */
export async function pointOf(locator, x = 0, y = 0) {
  await locator.waitFor();
  const box = await locator.boundingBox();
  return { x: box.x + ((x + 1) * box.width) / 2, y: box.y + ((y + 1) * box.height) / 2 };
}

/**
 * Gives a test file one Chromium and one `hub`, made by `startHubs`. Pages are closed after each test, which fails if
 * one of them had an uncaught error that the test did not take from `page.errors`.
 */
export function usePages(startHubs = startHubWithBarePage) {
  const pages = [];
  const site = {
    async open(url, { game, initScript = "", ...options } = {}) {
      const script = `${game ? `window.fixture = ${game};` : ""}${initScript}`;
      const viewport = options.screen ? {} : { viewport: SMALL };
      pages.push(await openPage(site.browser, null, { ...viewport, initScript: script, ...options }));
      const page = pages.at(-1);
      await page.goto(url);
      return page;
    },
    async enter(url, options) {
      const page = await site.open(url, options);
      return Object.assign(page, { id: await inRoom(page) });
    },
    /** `count` pages of the bare game in one room, the host first. */
    async gather(count, game, options) {
      const group = [await site.enter(`${site.hub.url}/games/bare/`, { game, ...options })];
      while (group.length < count) group.push(await site.enter(group[0].url(), { game, ...options }));
      return group;
    },
    /** The same, with a match started. */
    async play(count, game, options) {
      const group = await site.gather(count, game, options);
      await start(...group);
      return group;
    },
  };
  before(async () => {
    [site.browser, site.hub] = await Promise.all([launchBrowser(), startHubs()]);
  });
  afterEach(async () => {
    const used = pages.splice(0);
    const errors = used.flatMap((page) => page.errors);
    await Promise.all(used.map((page) => page.context().close()));
    assert.deepEqual(errors, []);
  });
  after(() => Promise.all([site.browser?.close(), site.hub?.stop()]));
  return site;
}
