// What a phone's browser asks of a game: sound that starts within a gesture, and a lock to keep the screen on.
import assert from "node:assert/strict";
import { test } from "node:test";
import { frames, hide, start, until, usePages } from "../support/play.mjs";

const site = usePages();
const game = () => ({ title: "Phone", onAction: (g) => g.gameOver() });

/** An init script: `locks` has each lock that was asked for, and whether it is held. */
const LOCKS = `window.locks = [];
  navigator.wakeLock.request = async () => {
    const at = locks.push(!window.refuses) - 1;
    if (window.refuses) throw new DOMException("Refused", "NotAllowedError");
    return { release: async () => void (locks[at] = false) };
  };`;
const locksAre = (page, ...held) => until(page, (held) => `${locks}` === `${held}`, held);

test("the first gesture makes the audio context before any sound, and a later one ends an interruption", async () => {
  const initScript = `window.AudioContext = class extends AudioContext {
    constructor() { super(); window.context = this; window.madeIn = window.event?.type; }
  };`;
  const [page] = await site.gather(1, game, { initScript });
  assert.equal(await page.evaluate(() => !!window.context), false);
  await start(page);
  assert.equal(await page.evaluate(() => madeIn), "mousedown");
  await until(page, () => context.state === "running");
  await page.evaluate(() => context.suspend());
  await page.keyboard.press("a");
  await until(page, () => context.state === "running");
});

test("the screen stays on while a match is in sight, and no longer", async () => {
  const [page] = await site.gather(1, game, { initScript: LOCKS });
  await page.getByRole("button", { name: "QR code" }).waitFor();
  await locksAre(page);
  await start(page);
  await locksAre(page, true);
  await hide(page);
  await locksAre(page, false);
  await hide(page, false);
  await locksAre(page, false, true);
  await page.evaluate(() => g.act("end"));
  await locksAre(page, false, false);
  await start(page);
  await locksAre(page, false, false, true);
  await page.evaluate(() => g.destroy());
  await locksAre(page, false, false, false);
});

test("a refused lock is asked for again at a gesture, but not for ever", async () => {
  const [page] = await site.play(1, game, { initScript: `${LOCKS} window.refuses = true;` });
  await locksAre(page, false);
  for (let press = 0; press < 5; press++) await page.keyboard.press("a");
  await locksAre(page, false, false, false);
});

test("a browser without such locks plays all the same", async () => {
  const [page] = await site.gather(1, game, { initScript: "delete Navigator.prototype.wakeLock;" });
  await page.getByRole("button", { name: "QR code" }).waitFor();
  await start(page);
  await page.keyboard.press("a");
  await frames(page, 2);
  assert.deepEqual([await page.evaluate(() => g.ready), page.errors], [true, []]);
});
