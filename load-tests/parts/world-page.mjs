// Lazeroids itself in Chromium, as a guest on a delayed link, and what its screen frames cost.
import { join } from "node:path";
import { launchBrowser, openPage } from "../../tools/harness/browser.mjs";
import { sleep } from "../../tools/harness/clients.mjs";
import { startProxy } from "../../tools/harness/proxy.mjs";
import { quantile, rounded } from "./figures.mjs";

const CITY_LINK = { delay: 20, jitter: 10 };
const WARM_UP_MS = 4000;

/** Runs ahead of the page. It keeps `g`, and times each screen frame together with the messages since the last. */
function spy() {
  let start;
  const spied = (options) => (window.g = start(options));
  Object.defineProperty(window, "Game", { get: () => spied, set: (game) => (start = game) });
  window.frameLog = [];
  let busy = 0;
  const timed = (run) => (event) => {
    const began = performance.now();
    run(event);
    busy += performance.now() - began;
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (run) => request(timed(run));
  window.WebSocket = class extends WebSocket {
    set onmessage(run) {
      super.onmessage = run && timed(run);
    }
  };
  request(function note(time) {
    frameLog.push([time, busy]);
    busy = 0;
    request(note);
  });
}

/** Reads the CPU time of the page's scripts, which other programs do not add to. */
async function scriptClock(page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ScriptDuration").value;
  };
}

/** Turns and shoots for `seconds` on a phone's screen, which has `scale` pixels for each CSS pixel. With `pictures`, leaves screenshots in that folder. */
export async function playInChromium(hub, { seconds, scale = 1, pictures }) {
  const [browser, proxy] = await Promise.all([launchBrowser(), startProxy(hub, CITY_LINK)]);
  try {
    const page = await openPage(browser, `${proxy.url}/games/lazeroids/`, {
      screen: "phone",
      deviceScaleFactor: scale,
      initScript: spy,
    });
    await page.waitForFunction(() => window.g?.online && g.me.alive);
    for (const key of ["ArrowLeft", "Space"]) await page.keyboard.down(key);
    await sleep(WARM_UP_MS);
    const cpuMs = await scriptClock(page);
    await page.evaluate(() => frameLog.splice(0));
    const before = await cpuMs();
    await sleep(seconds * 1000);
    const cpu = (await cpuMs()) - before;
    const [log, players] = await page.evaluate(() => [frameLog, g.players.length]);
    for (const [width, height] of pictures
      ? [
          [360, 640],
          [1280, 720],
        ]
      : []) {
      await page.setViewportSize({ width, height });
      await sleep(500);
      await page.screenshot({ path: join(pictures, `lazeroids-${players}-${width}.png`) });
    }
    await page.evaluate(() => g.room.leave());
    if (page.errors.length) throw new Error(page.errors[0].slice(0, 500));
    const gaps = log.slice(1).map(([time], index) => time - log[index][0]);
    const costs = log.map(([, cost]) => cost);
    return {
      players,
      "frames a second": rounded(log.length / seconds),
      "gap p99": rounded(quantile(gaps, 0.99)),
      "longest gap": rounded(quantile(gaps, 1)),
      "script CPU a frame": rounded(cpu / log.length),
      "script p50": rounded(quantile(costs, 0.5)),
      "script p99": rounded(quantile(costs, 0.99)),
    };
  } finally {
    await browser.close();
    proxy.close();
  }
}
