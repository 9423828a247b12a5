// How evenly other players are drawn, through the real client and hub, on links with 30 ms of jitter each way.
// Its argument is the room's rate.
import { WebSocket } from "ws";
import { sleep, tickcli } from "../tools/harness/clients.mjs";
import { startHub } from "../tools/harness/hub.mjs";
import { startProxy } from "../tools/harness/proxy.mjs";
import { mean, quantile } from "./parts/figures.mjs";

const WARM_UP_MS = 8000;
const MEASURE_MS = 20_000;
const SCREEN_FRAME_MS = 16;
/** Everyone runs round a circle at one radian a second, so this is also the true speed in units a second. */
const RADIUS = 200;
/** A drawn step is a jump when it is off by this share of the true step: a leap and a stall both count. */
const JUMP = 0.5;

const spec = {
  namespace: "smoothness",
  max: 16,
  rate: Number(process.argv[2] ?? 20),
  player: { x: Number, y: Number },
};

/** One page: moves its own player, and notes each drawn step of the others as a share of the true step. */
function play(room, phase, steps) {
  let previous;
  return setInterval(() => {
    const turn = performance.now() / 1000 + phase;
    room.me.set({ x: RADIUS * Math.cos(turn), y: RADIUS * Math.sin(turn) });
    const at = performance.now();
    const { players } = room.eased();
    // If the machine paused this process in between, the moment that was drawn is not known.
    const current = performance.now() - at < 1 ? { at, players } : undefined;
    if (current && previous?.players.length === players.length) {
      const trueStep = (RADIUS * (at - previous.at)) / 1000;
      for (const [index, { id, x, y }] of players.entries()) {
        const before = previous.players[index];
        if (id !== room.me.id) steps.push(Math.hypot(x - before.x, y - before.y) / trueStep);
      }
    }
    previous = current;
  }, SCREEN_FRAME_MS);
}

async function measure(hub, count) {
  const [rooms, proxies, timers, steps] = [[], [], [], []];
  for (let index = 0; index < count; index++) {
    proxies.push(await startProxy(hub, { delay: 10, jitter: 30, seed: index + 1 }));
    rooms.push(await tickcli.create({ hub: proxies[index].url, WebSocket }).join({ spec, code: rooms[0]?.code }));
    timers.push(play(rooms[index], index, steps));
  }
  await rooms[0].start();
  await sleep(WARM_UP_MS);
  steps.length = 0;
  await sleep(MEASURE_MS);
  for (const timer of timers) clearInterval(timer);
  for (const room of rooms) room.leave();
  for (const proxy of proxies) proxy.close();

  const errors = steps.map((step) => Math.abs(step - 1));
  const percent = (share) => Number((100 * share).toFixed(3));
  return {
    players: count,
    "drawn steps": steps.length,
    jumps: errors.filter((error) => error > JUMP).length,
    "speed, % of true": percent(mean(steps)),
    "mean error, %": percent(mean(errors)),
    "p99 error, %": percent(quantile(errors, 0.99)),
  };
}

const hub = await startHub();
const results = [await measure(hub, 4), await measure(hub, 16)];
await hub.kill();
console.table(results);
const met = results.every((result) => result.jumps === 0 && result["mean error, %"] <= 1);
console.log(`Target: no jumps, and speed within 1%. ${met ? "Met" : "MISSED"}.`);
process.exitCode = met ? 0 : 1;
