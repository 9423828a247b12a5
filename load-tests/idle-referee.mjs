// Running matches of a turn-based game in which nobody acts: with a referee, and hosted by a page.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../tools/harness/clients.mjs";
import { benchmark } from "./parts/command.mjs";
import { LightPage } from "./parts/light-page.mjs";
import { Load, openMany } from "./parts/load.mjs";
import { liveHeap, needSockets, refereeBytes, serverCpuSeconds } from "./parts/machine.mjs";
import { refereedTurns } from "./parts/refereed-games.mjs";
import { start } from "./parts/roomhub.mjs";

/** What a CPU figure varies by between two runs. */
const NOISE = 1.2;

async function idleRun(games, options) {
  const { rooms, seconds } = options;
  const {
    urls: [url],
    pids: [pid],
    stop,
  } = await start({ ...options, games });
  const load = new Load();
  const empty = await liveHeap([pid]);
  await openMany(rooms, async () => {
    const leader = await LightPage.join(load, url);
    await LightPage.join(load, url, leader.room.code);
    leader.send({ t: "start", id: 1, match: 0, save: false });
    await until(() => leader.room.phase === "playing");
    if (leader.room.refereed !== !!games) load.fault("a room had the wrong authority");
  });
  await sleep(options["warm-up"] * 1000);
  const before = serverCpuSeconds(pid);
  await sleep(seconds * 1000);
  const cpuMicros = Math.round((1e6 * (serverCpuSeconds(pid) - before)) / seconds / rooms);
  const bytes = (await liveHeap([pid])).bytes - empty.bytes + refereeBytes(pid);
  load.close();
  await stop();
  return { cpuMicros, kilobytes: Math.round(bytes / 1024 / rooms), flaws: [...load.faults.keys()] };
}

await benchmark({ rooms: 1000, "warm-up": 30, seconds: 30, jvm: "" }, async (options) => {
  needSockets(2 * options.rooms);
  const [refereed, hosted] = [await idleRun(refereedTurns(), options), await idleRun(undefined, options)];
  const row = ({ cpuMicros, kilobytes }) => ({ "CPU for a room-second, µs": cpuMicros, "KB for a room": kilobytes });
  console.table({ Refereed: row(refereed), "Hosted by a page": row(hosted) });
  const targets = {
    "The CPU of a room that a page hosts": refereed.cpuMicros <= NOISE * hosted.cpuMicros,
    "Under 1 MB": refereed.kilobytes < 1024,
  };
  return { refereed, hosted, targets, flaws: [...refereed.flaws, ...hosted.flaws] };
});
