// WebKitGTK's MiniBrowser, driven by WebKitWebDriver. windowed.mjs describes what it gives.
import { existsSync, readdirSync } from "node:fs";
import { startProgram, whenReady } from "./desktop.mjs";
import { freePorts } from "./hub.mjs";

const COMMAND_DEADLINE_MS = 120_000;
/** On a busy machine the driver now and then never answers the request for a session, so another is started. */
const SESSION_DEADLINES_MS = [10_000, 15_000, 20_000, 30_000, 60_000];

/** WebDriver's codes for the keys that are no character. */
const KEYS = {
  Enter: "\uE006",
  Escape: "\uE00C",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

/** Debian keeps it in a folder that is named after the processor. */
function findMiniBrowser() {
  const found = readdirSync("/usr/lib")
    .flatMap((folder) => ["webkit2gtk-4.1", "webkitgtk-6.0"].map((name) => `/usr/lib/${folder}/${name}/MiniBrowser`))
    .find(existsSync);
  if (!found) throw new Error("WebKit's MiniBrowser is missing. Install webkit2gtk-driver.");
  return found;
}

/** Runs in the page once it has loaded. The driver has no way to run it sooner, and no log. */
function noteErrors() {
  window.uncaught = [];
  addEventListener("error", ({ message }) => uncaught.push(message));
  addEventListener("unhandledrejection", ({ reason }) => uncaught.push(`${reason}`));
}

async function command(method, url, body, deadline = COMMAND_DEADLINE_MS) {
  const request = { method, body: JSON.stringify(body), signal: AbortSignal.timeout(deadline) };
  const response = await fetch(url, request).catch((cause) => {
    throw new Error(`No answer to ${method} ${url} ${request.body?.slice(0, 200)}`, { cause });
  });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

export function launchWebKit({ env, proxyPort }) {
  const proxy = `127.0.0.1:${proxyPort}`;
  const alwaysMatch = {
    proxy: { proxyType: "manual", httpProxy: proxy, sslProxy: proxy, noProxy: ["127.0.0.1"] },
    "webkitgtk:browserOptions": {
      binary: findMiniBrowser(),
      args: ["--automation"],
    },
  };

  const drivers = [];

  async function startSession([deadline, ...later]) {
    const [port] = await freePorts(1);
    // Without a graphics card, compositing is far slower than plain drawing.
    const driver = await startProgram("WebKitWebDriver", [`--port=${port}`], {
      ...env,
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    });
    drivers.push(driver);
    const base = `http://127.0.0.1:${port}`;
    await whenReady("WebKitWebDriver", () => command("GET", `${base}/status`).catch(() => false));
    try {
      const { sessionId } = await command("POST", `${base}/session`, { capabilities: { alwaysMatch } }, deadline);
      return { driver, url: `${base}/session/${sessionId}` };
    } catch (error) {
      driver.end();
      if (error.cause?.name !== "TimeoutError" || !later.length) throw error;
      return startSession(later);
    }
  }

  /** A driver has one session, and a session one storage, so each person takes a browser. */
  async function newPerson({ width, height }) {
    const { driver, url: session } = await startSession(SESSION_DEADLINES_MS);
    const send = (method, path, body) => command(method, `${session}/${path}`, body);
    const run = (expression) => send("POST", "execute/sync", { script: `return (${expression})`, args: [] });
    const act = (type, ...actions) => send("POST", "actions", { actions: [{ type, id: type, actions }] });
    const toolbar = await run("outerHeight - innerHeight");
    await send("POST", "window/rect", { width, height: height + toolbar });
    const errors = [];
    async function load(how, body) {
      errors.push(...(await run("window.uncaught ?? []")));
      await send("POST", how, body);
      await run(`(${noteErrors})()`);
    }
    return {
      errors: async () => [...errors, ...(await run("window.uncaught ?? []"))],
      goto: (url) => load("url", { url }),
      reload: () => load("refresh", {}),
      run,
      key: (key, down) => act("key", { type: down ? "keyDown" : "keyUp", value: KEYS[key] ?? key }),
      clickAt: (x, y) =>
        act(
          "pointer",
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ),
      screenshot: async () => Buffer.from(await send("GET", "screenshot"), "base64"),
      close: driver.end,
    };
  }

  return { newPerson, close: () => drivers.map((driver) => driver.end()) };
}
