// The system's Chromium for tests and benchmarks, kept off the network.
import { chromium } from "playwright-core";
import { findProgram } from "./desktop.mjs";

const PAGE_DEADLINE_MS = 30_000;

const SCREENS = {
  phone: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 720 } },
};

function findChromium() {
  if (process.env.CHROMIUM) return process.env.CHROMIUM;
  // The headless shell opens a page for under half the work, since it builds no window around it.
  const found = findProgram("chromium-headless-shell", "chromium", "chromium-browser");
  if (!found) throw new Error("Chromium is not on PATH. Install it, or set CHROMIUM to its path.");
  return found;
}

export function launchBrowser({ args = [] } = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
      ...args,
    ],
  });
}

/**
 * Opens a page as a person with storage of their own. `page.errors` collects uncaught exceptions and
 * `page.consoleErrors` what went to console.error. Other options go to Playwright's `newContext`.
 */
export async function openPage(browser, url, { screen = "desktop", initScript, ...options } = {}) {
  const person = await browser.newContext({ ...SCREENS[screen], ...options });
  person.setDefaultTimeout(PAGE_DEADLINE_MS);
  if (initScript) await person.addInitScript(initScript);
  const page = Object.assign(await person.newPage(), { errors: [], consoleErrors: [] });
  page.on("pageerror", (error) => page.errors.push(error.stack ?? String(error)));
  page.on("console", (message) => {
    if (message.type() === "error") page.consoleErrors.push(message.text());
  });
  if (url) await page.goto(url);
  return page;
}
