// What Lazeroids costs: bytes to each page and the hub's CPU, by the size of the room and with everyone in one spot.
// Arguments: seconds of warm-up, and seconds of each measurement.

import { sleep } from "../tools/harness/clients.mjs";
import { startHub } from "../tools/harness/hub.mjs";
import { flyBots } from "./lazeroids-bots.mjs";
import { mean } from "./parts/figures.mjs";
import { cpuSeconds } from "./parts/machine.mjs";

const [WARM_UP = 30, MEASURE = 20] = process.argv.slice(2).map(Number);
/** About a screen between neighbours, which puts some six ships in each one's view. */
const SPACING = 1100;
const RUNS = [
  [200, SPACING],
  [100, SPACING],
  [50, SPACING],
  [200, 0],
];

async function measure(hub, count, spacing, warmUp) {
  const bots = await flyBots(hub, count, spacing);
  await sleep(warmUp * 1000);
  const read = () => ({
    at: performance.now(),
    hub: cpuSeconds(hub.pid),
    own: cpuSeconds(process.pid),
    bytes: bots.map((bot) => bot.bytes()),
  });
  const before = read();
  await sleep(MEASURE * 1000);
  const after = read();
  const seconds = (after.at - before.at) / 1000;
  const rates = after.bytes.map((bytes, index) => (bytes - before.bytes[index]) / seconds);
  const row = {
    bots: count,
    spacing,
    rooms: new Set(bots.map(({ room }) => room.code)).size,
    near: Math.round(mean(bots.map(({ room }) => room.players.filter(({ near }) => near).length - 1))),
    "mean B/s": Math.round(mean(rates)),
    "worst B/s": Math.round(Math.max(...rates)),
    "hub cores": Number(((after.hub - before.hub) / seconds).toFixed(3)),
    "bots' cores": Number(((after.own - before.own) / seconds).toFixed(2)),
    dropped: bots.filter(({ drops, room }) => drops || room.closed).length,
  };
  console.log(JSON.stringify(row));
  bots.stop();
  await sleep(2000);
  return row;
}

const hub = await startHub({ jvm: [] });
const rows = [];
for (const [count, spacing] of RUNS) rows.push(await measure(hub, count, spacing, rows.length ? WARM_UP / 3 : WARM_UP));
await hub.kill();

console.table(rows);
const met =
  rows[0]["worst B/s"] < 4000 && rows[0]["hub cores"] < 0.25 && rows.every((row) => row.rooms === 1 && !row.dropped);
console.log(
  `Target for 200 spread out: under 4,000 B/s and 0.25 cores; nobody dropped in any run. ${met ? "Met" : "MISSED"}.`,
);
process.exitCode = met ? 0 : 1;
