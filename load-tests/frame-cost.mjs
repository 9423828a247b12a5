// What a frame with 32 moving things costs a page, beside 3 KB and 60 KB of state, through the real client and hub.
import { WebSocket } from "ws";
import { sleep, tickcli } from "../tools/harness/clients.mjs";
import { startHub } from "../tools/harness/hub.mjs";
import { thingsAt } from "../tools/harness/standard-room.mjs";

const WARM_UP_MS = 15_000;
const MEASURE_MS = 20_000;
const FRAME = 4;
/** Rooms of the two sizes alternate, so that neither is always the first to run after a pause. */
const SIZES_KB = [3, 60, 60, 3];

const spec = { namespace: "frame-cost" };

/** Times the client's whole handler for each frame: decoding, the new frozen state, easing's history and listeners. */
const timingSocket = (costs) =>
  class extends WebSocket {
    set onmessage(handler) {
      super.onmessage =
        handler &&
        ((event) => {
          const start = performance.now();
          handler(event);
          const cost = performance.now() - start;
          if (typeof event.data !== "string" && new Uint8Array(event.data)[0] === FRAME) costs.push(cost);
        });
    }
  };

function stateOf(kilobytes) {
  const state = { things: thingsAt(0), tiles: {} };
  for (let index = 0; JSON.stringify(state).length < kilobytes * 1024; index++) {
    state.tiles[`tile${index}`] = { x: index % 40, y: Math.floor(index / 40), kind: "grass" };
  }
  return state;
}

async function openRoom(hub, kilobytes, costs) {
  const host = await tickcli.create({ hub: hub.url, WebSocket }).join({ spec });
  const reader = await tickcli.create({ hub: hub.url, WebSocket: timingSocket(costs) }).join({ spec, code: host.code });
  await host.start();
  host.shared.set(stateOf(kilobytes));
  reader.on("frame", () => reader.shared);
  const timer = setInterval(() => host.shared.set({ things: thingsAt(host.now) }), 50);
  return () => [clearInterval(timer), host.leave(), reader.leave()];
}

const hub = await startHub();
const costs = { 3: [], 60: [] };
const closers = [];
for (const kilobytes of SIZES_KB) closers.push(await openRoom(hub, kilobytes, costs[kilobytes]));
await sleep(WARM_UP_MS);
for (const list of Object.values(costs)) list.length = 0;
await sleep(MEASURE_MS);
for (const close of closers) close();
await hub.kill();

const [small, large] = Object.entries(costs).map(([kilobytes, list]) => {
  const at = (share) => Number(list.toSorted((a, b) => a - b)[Math.floor(share * list.length)].toFixed(4));
  return { "state, KB": Number(kilobytes), frames: list.length, "median, ms": at(0.5), "p90, ms": at(0.9) };
});
console.table([small, large]);
const ratio = large["median, ms"] / small["median, ms"];
const met = large["median, ms"] <= 0.07 && ratio <= 1.2;
console.log(
  `Ratio ${ratio.toFixed(2)}. Target: at most 0.07 ms, and a ratio of at most 1.2. ${met ? "Met" : "MISSED"}.`,
);
process.exitCode = met ? 0 : 1;
