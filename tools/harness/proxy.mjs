// A bad link between clients and a hub: a TCP proxy on loopback that delays, jitters, throttles, stalls and cuts.
import { connect, createServer } from "node:net";

/** Read from the hub in small pieces, so that a throttled link hides little beyond the kernel's own buffer. */
const READ_BYTES = 2048;

/** A seeded stand-in for Math.random. */
export function seededRandom(seed) {
  let state = seed >>> 0;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** Runs tasks in order, each no sooner than its own delay. */
function delayLine(delayOf) {
  const queue = [];
  const pump = () => {
    while (queue.length && queue[0].at <= performance.now()) queue.shift().task();
    if (queue.length) setTimeout(pump, queue[0].at - performance.now()).unref();
  };
  return (task) => {
    if (queue.push({ at: performance.now() + delayOf(), task }) === 1) pump();
  };
}

function relay(page, port, link, random) {
  const delay = () => link.delay + random() * link.jitter;
  const [toHub, toPage] = [delayLine(delay), delayLine(delay)];
  const connection = { silent: false, resume: () => hub.resume(), cut: () => [page.destroy(), hub.destroy()] };
  const pass = (line, task) => connection.silent || line(task);
  let freeAt = 0;

  function fromHub(length, buffer) {
    const bytes = Buffer.from(buffer.subarray(0, length));
    pass(toPage, () => page.write(bytes));
    if (link.bytesPerSecond === 0) return false;
    freeAt = Math.max(freeAt, performance.now() - 20) + (1000 * length) / link.bytesPerSecond;
    if (freeAt <= performance.now()) return true;
    setTimeout(connection.resume, freeAt - performance.now()).unref();
    return false;
  }

  const onread = { buffer: Buffer.alloc(READ_BYTES), callback: fromHub };
  const hub = connect({ port, host: "127.0.0.1", noDelay: true, onread });
  page.on("data", (bytes) => pass(toHub, () => hub.write(bytes)));
  page.on("close", () => pass(toHub, () => hub.end()));
  hub.on("close", () => pass(toPage, () => page.end()));
  for (const socket of [page, hub]) socket.on("error", () => {}).unref();
  return connection;
}

/**
 * Starts a proxy to `hub`; clients use its `url` in place of the hub's.
 * `delay` and `jitter` are milliseconds each way. `bytesPerSecond` limits what the hub sends, and 0 stops reading.
 */
export async function startProxy(hub, { seed = 1, ...settings } = {}) {
  const link = { delay: 0, jitter: 0, bytesPerSecond: Infinity, refusing: false, ...settings };
  const random = seededRandom(seed);
  const connections = new Set();
  let dials = 0;
  const server = createServer({ noDelay: true }, (page) => {
    dials++;
    if (link.refusing) page.destroy();
    else connections.add(relay(page, hub.port, link, random));
  });
  await new Promise((done) => server.listen(0, "127.0.0.1", done).unref());

  /** Ends every connection at once; both ends notice. */
  function cut() {
    for (const connection of connections) connection.cut();
    connections.clear();
  }

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    /** How many connections have been made. */
    dials: () => dials,
    /** Changes the link, for open connections too. `refusing` turns new ones away. */
    set(changes) {
      Object.assign(link, changes);
      if ("bytesPerSecond" in changes) for (const connection of connections) connection.resume();
    },
    /** The open connections stay open and carry nothing more. Returns a function that ends them. */
    silence() {
      const silenced = [...connections];
      for (const connection of silenced) connection.silent = true;
      return () => silenced.map((connection) => connection.cut());
    },
    cut,
    close() {
      cut();
      server.close();
    },
  };
}
