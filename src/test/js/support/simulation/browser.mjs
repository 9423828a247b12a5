import { WebSocket } from "ws";
import { sleep } from "../../../../../tools/harness/clients.mjs";
import { startProxy } from "../../../../../tools/harness/proxy.mjs";
import { fakeStorage, loadInRealm } from "../clients.mjs";

const RETRY_MS = 200;

/** room.js in a realm of its own. `unload` ends it as a crashed tab ends: it says and hears nothing more. */
function loadPage(storage, { onWelcome, onError }) {
  const page = { loaded: true };
  const sockets = [];
  // One left behind, such as a hidden tab's seat hold, would keep the test's process alive for minutes.
  const timers = [];
  const keep = (timer) => {
    if (page.loaded) timers.push(timer);
    else clearTimeout(timer);
    return timer;
  };
  class PageSocket extends WebSocket {
    constructor(url) {
      super(url);
      sockets.push(this);
      this.on("message", (data, isBinary) => {
        const message = isBinary ? undefined : JSON.parse(data);
        if (message?.t === "welcome") onWelcome(message);
      });
    }
  }
  page.client = loadInRealm({
    ...storage,
    WebSocket: PageSocket,
    reportError: onError,
    setTimeout: (run, ms) => keep(setTimeout(run, ms)),
    setInterval: (run, ms) => keep(setInterval(run, ms)),
  });
  page.unload = () => {
    page.loaded = false;
    timers.forEach(clearTimeout);
    for (const socket of sockets) {
      socket.removeAllListeners().on("error", () => {});
      socket.terminate();
    }
  };
  return page;
}

/** One person's browser: storage that outlasts a reload, a delayed link of its own, and one page at a time. */
export async function openBrowser(front, linkSettings, listeners) {
  const storage = { localStorage: fakeStorage(), sessionStorage: fakeStorage() };
  const link = await startProxy(front, linkSettings);
  let page;
  return {
    link,
    /** Loads a new page, and joins until a hub gives a final answer. Resolves `{room, isLoaded, stays}`. */
    async visit(request) {
      page?.unload();
      page = loadPage(storage, listeners);
      const loading = page;
      loading.client.configure({ hub: link.url });
      while (loading.loaded) {
        try {
          const room = await loading.client.join(request);
          return { room, isLoaded: () => loading.loaded, stays: () => loading.loaded && !room.closed };
        } catch (error) {
          if (!["busy", "offline"].includes(error.code)) throw error;
          await sleep(RETRY_MS);
        }
      }
      // Like all else that an unloaded page waited for.
      return new Promise(() => {});
    },
    close() {
      page?.unload();
      link.close();
    },
  };
}
