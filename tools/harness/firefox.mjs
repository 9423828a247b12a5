// The system's Firefox, driven over WebDriver BiDi. windowed.mjs describes what it gives.
import puppeteer from "puppeteer-core";
import { findProgram } from "./desktop.mjs";
import { tempFolder } from "./hub.mjs";

const offline = (proxyPort) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": proxyPort,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": proxyPort,
  "network.proxy.failover_direct": false,
  "network.proxy.allow_bypass": false,
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
});

/** What the tests are about stays as players have it, whatever automation would choose. */
const AS_PLAYERS_HAVE_IT = {
  "network.websocket.delay-failed-reconnects": true,
  "media.autoplay.default": 1,
};

export async function launchFirefox({ env, proxyPort }) {
  const executablePath = process.env.FIREFOX ?? findProgram("firefox-esr", "firefox");
  if (!executablePath) throw new Error("Firefox is not on PATH. Install it, or set FIREFOX to its path.");
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath,
    headless: false,
    userDataDir: tempFolder(),
    timeout: 120_000,
    env: { ...env, MOZ_CRASHREPORTER_DISABLE: "1" },
    extraPrefsFirefox: { ...offline(proxyPort), ...AS_PLAYERS_HAVE_IT, "dom.ipc.processPrelaunch.enabled": false },
  });

  async function newPerson(size) {
    const person = await browser.createBrowserContext();
    const page = await person.newPage({ type: "window" });
    const errors = [];
    // Firefox reports a socket that fails in the same way, though nothing is thrown.
    page.on("pageerror", (error) => / ws:\/\//.test(error) || errors.push(String(error)));
    page.setDefaultTimeout(60_000);
    await page.setViewport(size);
    return {
      errors: async () => errors,
      goto: (url) => page.goto(url),
      reload: () => page.reload(),
      run: (expression) => page.evaluate(expression),
      key: (key, down) => (down ? page.keyboard.down(key) : page.keyboard.up(key)),
      clickAt: (x, y) => page.mouse.click(x, y),
      screenshot: () => page.screenshot(),
      async cover() {
        await page.bringToFront();
        const other = await person.newPage();
        return () => other.close().then(() => page.bringToFront());
      },
      close: () => person.close(),
    };
  }

  return { newPerson, version: await browser.version(), close: () => browser.close() };
}
