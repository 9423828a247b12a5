// Firefox and WebKit behind one interface, each with real windows, input and sound on a desktop of its own.
import { setTimeout as sleep } from "node:timers/promises";
import { startDesktop } from "./desktop.mjs";
import { launchFirefox } from "./firefox.mjs";
import { launchWebKit } from "./webkit.mjs";

const PAGE_DEADLINE_MS = 30_000;
const STILL_MS = 150;
const ENGINES = { Firefox: launchFirefox, WebKit: launchWebKit };

/** Runs in the page: the middle of the control with this label, once nothing covers it. */
function middleOf(label) {
  const within = (root) =>
    [...root.querySelectorAll("*")].flatMap((el) => [el, ...(el.shadowRoot ? within(el.shadowRoot) : [])]);
  for (const el of within(document).filter((el) => el.matches("button, input, a") && !el.disabled)) {
    if (
      ![el.getAttribute("aria-label"), el.labels?.[0]?.textContent, el.textContent].some(
        (text) => text?.trim() === label,
      )
    )
      continue;
    el.scrollIntoView({ block: "nearest" });
    const box = el.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
    if (el.contains(el.getRootNode().elementFromPoint(x, y))) return [x, y];
  }
}

/**
 * An engine's page has `goto(url)`, `reload()`, `run(expression)`, `key(key, down)`, `clickAt(x, y)`, `screenshot()`,
 * `close()` and `errors()`, for the uncaught ones. In Firefox `cover()` opens a tab in front of it, and resolves to a
 * function that brings it back; WebKit's driver cannot do that. This adds what can be made of those.
 */
function withHelpers(page) {
  const evaluate = async (call, argument) => {
    const json = await page.run(`(async () => JSON.stringify([await (${call})(${JSON.stringify(argument)})]))()`);
    return JSON.parse(json)[0];
  };

  /** A check that throws is tried again, since what it reads may not be there yet. */
  async function until(check, argument, timeout = PAGE_DEADLINE_MS) {
    let last;
    for (const end = Date.now() + timeout; Date.now() < end; await sleep(50)) {
      last = await evaluate(check, argument).catch((error) => error);
      if (last && !(last instanceof Error)) return last;
    }
    throw new Error(`Never true for ${JSON.stringify(argument)}: ${check}\nLast outcome: ${last}`);
  }

  async function press(...keys) {
    for (const key of keys) for (const down of [true, false]) await page.key(key, down);
  }

  /** Waits for the control to stand still, as a hand would. */
  async function click(label) {
    const spot = await until(middleOf, label);
    await sleep(STILL_MS);
    return `${await evaluate(middleOf, label)}` === `${spot}` ? page.clickAt(...spot) : click(label);
  }

  return { ...page, evaluate, until, press, click };
}

/** `engine` is "Firefox" or "WebKit". `open` gives a page in a window of its own, as a person with storage of their own. */
export async function launchWindowed(engine) {
  const desktop = await startDesktop();
  let browser;
  try {
    browser = await ENGINES[engine](desktop);
  } catch (error) {
    await desktop.end();
    throw error;
  }
  return {
    loudness: desktop.loudness,
    async open(url, size = { width: 500, height: 600 }) {
      const page = withHelpers(await browser.newPerson(size));
      await page.goto(url);
      return page;
    },
    async close() {
      await browser.close();
      await desktop.end();
    },
  };
}
