// WebKitGTK's MiniBrowser, driven by WebKitWebDriver. windowed.mjs describes what it gives.
import { existsSync, readdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { startProgram, whenReady } from "./desktop.mjs";
import { freePorts } from "./hub.mjs";

/** WebDriver's codes for the keys that are no character. */
const KEYS = { Enter: "\uE006", Escape: "\uE00C", ArrowLeft: "\uE012", ArrowUp: "\uE013", ArrowRight: "\uE014", ArrowDown: "\uE015" };

/** Debian keeps it in a folder that is named after the processor. */
function findMiniBrowser() {
  const found = readdirSync("/usr/lib")
    .flatMap((folder) => ["webkit2gtk-4.1", "webkitgtk-6.0"].map((name) => `/usr/lib/${folder}/${name}/MiniBrowser`))
    .find(existsSync);
  if (!found) throw new Error("WebKit's MiniBrowser is missing. Install webkit2gtk-driver.");
  return found;
}

async function command(method, url, body) {
  const response = await fetch(url, { method, body: JSON.stringify(body), signal: AbortSignal.timeout(120_000) });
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
      args: ["--automation", "--enable-write-console-messages-to-stdout=true"],
    },
  };

  /** A driver has one session, and a session one storage, so each person takes a browser. */
  async function newPerson({ width, height }) {
    const [port] = await freePorts(1);
    // Without a graphics card, compositing is far slower than plain drawing.
    const driver = await startProgram("WebKitWebDriver", [`--port=${port}`], { ...env, WEBKIT_DISABLE_COMPOSITING_MODE: "1" });
    const errors = [];
    createInterface(driver.stdout).on("line", (line) => line.includes("CONSOLE JS ERROR") && errors.push(line));
    const base = `http://127.0.0.1:${port}`;
    await whenReady("WebKitWebDriver", () => command("GET", `${base}/status`).catch(() => false));
    const { sessionId } = await command("POST", `${base}/session`, { capabilities: { alwaysMatch } });
    const send = (method, path, body) => command(method, `${base}/session/${sessionId}/${path}`, body);
    const run = (expression) => send("POST", "execute/sync", { script: `return (${expression})`, args: [] });
    const act = (type, ...actions) => send("POST", "actions", { actions: [{ type, id: type, actions }] });
    const toolbar = await run("outerHeight - innerHeight");
    await send("POST", "window/rect", { width, height: height + toolbar });
    return {
      errors,
      goto: (url) => send("POST", "url", { url }),
      reload: () => send("POST", "refresh", {}),
      run,
      key: (key, down) => act("key", { type: down ? "keyDown" : "keyUp", value: KEYS[key] ?? key }),
      clickAt: (x, y) =>
        act("pointer", { type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }),
      screenshot: async () => Buffer.from(await send("GET", "screenshot"), "base64"),
      async cover() {
        const own = await send("GET", "window");
        const { handle } = await send("POST", "window/new", { type: "tab" });
        await send("POST", "window", { handle });
        return () => send("POST", "window", { handle: own });
      },
      close: driver.end,
    };
  }

  return { newPerson, close() {} };
}
