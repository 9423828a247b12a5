// Pages and Node players for tests of the lobby and the example games, driven the way a person would.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { afterEach } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { WebSocket } from "ws";
import { tickcli as sdk } from "../../../../tools/harness/clients.mjs";
import { frames, hide, until, usePages } from "./play.mjs";

const AXE = createRequire(import.meta.url).resolve("axe-core/axe.min.js");

/** A game with no rules, which counts the presses that reach it. */
const blankGame = (options) => `() => ({
  title: "Blank", size: [400, 300], buttons: [{ id: "fire", key: "Space" }], ...${JSON.stringify(options)},
  setup() { window.presses = 0; },
  update(g) { if (g.pressed("fire")) presses++; },
  onPointer() { presses++; },
})`;

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const sees = (page, text) => page.getByText(text, { exact: true }).waitFor();
export const codeOf = (page) => page.evaluate(() => tickcli.room.code);
export const hosts = (page) => until(page, () => tickcli.room.isHost);
export const matchShows = (page) => page.getByRole("dialog").waitFor({ state: "detached" });

export async function startMatch(leader, others = [], label = "Start game") {
  await button(leader, label).click();
  for (const page of [leader, ...others]) {
    await matchShows(page);
    await until(page, () => tickcli.room.loop.isReady(tickcli.room.me.id));
  }
}

/** Hands host duty on, as switching to another tab does. */
export async function moveHost(from, to) {
  await hide(from);
  await hosts(to);
  await hide(from, false);
}

export async function typeCode(page, text) {
  if (!(await page.getByRole("textbox").count())) await button(page, "Join with a code").click();
  await page.getByRole("textbox").fill(text);
  await page.keyboard.press("Enter");
}

/** Presses the canvas at a fraction of its width and height. */
export async function pressBoard(page, x, y) {
  const box = await page.locator("canvas").boundingBox();
  const at = [box.x + x * box.width, box.y + y * box.height];
  await ((await page.evaluate(() => navigator.maxTouchPoints)) ? page.touchscreen.tap(...at) : page.mouse.click(...at));
}

/** Presses the keys one after another, each for a step of the game, with a step in between. */
export async function pressKeys(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await frames(page, 4);
  }
}

/** Two presses at one spot, 150 ms apart, the second a little off as a hand's is. */
export async function doubleTap(page, { x, y }) {
  const hasTouch = await page.evaluate(() => navigator.maxTouchPoints);
  const session = await page.context().newCDPSession(page);
  const tap = (x, y) => {
    const send = (type) =>
      hasTouch
        ? session.send("Input.dispatchTouchEvent", { type, touchPoints: type === "touchEnd" ? [] : [{ x, y }] })
        : session.send("Input.dispatchMouseEvent", { type, x, y, button: "left", clickCount: 1 });
    return Promise.all((hasTouch ? ["touchStart", "touchEnd"] : ["mousePressed", "mouseReleased"]).map(send));
  };
  // The second does not wait for the page to take the first, so a busy machine cannot stretch the gap.
  await Promise.all([tap(x, y), sleep(150).then(() => tap(x + 2, y + 2))]);
  await frames(page, 3);
}

export async function assertAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.addScriptTag({ path: AXE });
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => axe.run());
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes.map(({ html }) => html)}`),
      [],
    );
  }
}

/** Every control on the card is large enough for a finger, and nothing is wider than the screen. */
export async function assertFits(page) {
  const faults = await page.getByRole("dialog").evaluate((card) =>
    [...card.querySelectorAll("button,a,input,select")]
      .filter((control) => {
        const { height, left, right } = control.getBoundingClientRect();
        return height < 44 || left < 0 || right > innerWidth;
      })
      .map((control) => control.outerHTML),
  );
  assert.deepEqual(faults, []);
}

/** The labels of the card's buttons that are filled with the accent colour. */
export function mainButtons(page) {
  return page.getByRole("dialog").evaluate((card) => {
    const accent = getComputedStyle(card.querySelector(".link")).color;
    const filled = [...card.querySelectorAll("button,a")].filter(
      (one) => getComputedStyle(one).backgroundColor === accent,
    );
    return filled.map((one) => one.textContent);
  });
}

/** An init script: the two seconds that a page waits for its language do not run out on a busy machine. */
export const PATIENT = `window.setTimeout = new Proxy(setTimeout, {
  apply: (set, _, [run, ms, ...rest]) => set(run, ms === 2000 ? 20_000 : ms, ...rest),
});`;

/** An init script: scripts whose address matches are held back until `release()`. */
export const holdingBack = (pattern) => `
  const released = new Promise((resolve) => (window.release = resolve));
  const { set } = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "src");
  Object.defineProperty(HTMLScriptElement.prototype, "src", {
    set(src) { ${pattern}.test(src) ? released.then(() => set.call(this, src)) : set.call(this, src); },
  });`;

/** `startHubs` gives one hub, or the nodes of a cluster, with the bare page. */
export function useStage(startHubs) {
  const site = usePages(startHubs);
  const hub = (node = 0) => [site.hub].flat()[node];
  const clients = [];
  let tests = 0;
  afterEach(() => {
    tests++;
    for (const client of clients.splice(0)) client.room?.leave();
  });

  async function visit(url, options) {
    const page = await site.open(url, { viewport: { width: 360, height: 640 }, ...options });
    await page.getByRole("button").first().waitFor();
    return page;
  }

  return {
    hub,
    visit,
    /** For a page that may show no button at first. */
    open: site.open,
    /** The blank game's options as a `game`, for pages that are opened in other ways. */
    fixture: (game = {}) => blankGame({ namespace: `test-${tests}`, ...game }),
    example: (name, options) => visit(`${hub().url}/games/${name}/`, options),
    /** The blank game. Each test has a namespace of its own. */
    blank(game = {}, { node, code, ...options } = {}) {
      const url = `${hub(node).url}/games/bare/${code ? `?room=${code}` : ""}`;
      return visit(url, { game: blankGame({ namespace: `test-${tests}`, ...game }), ...options });
    },
    /** A Node player in the page's room, or with `code: undefined` in a new room of the same game. */
    async player(page, name, { node, ...options } = {}) {
      const { spec, code } = await page.evaluate(() => ({ spec: tickcli.room.spec, code: tickcli.room.code }));
      clients.push(sdk.create({ hub: hub(node).url, WebSocket }));
      return clients.at(-1).join({ spec, code, name, ...options });
    },
  };
}
