// Rooms that come and go, with joins, drops and host moves. Afterwards the hub must hold no more than before.
import { randomInt } from "node:crypto";
import { sleep, until } from "../tools/harness/clients.mjs";
import { benchmark } from "./parts/command.mjs";
import { LightPage, playRoom } from "./parts/light-page.mjs";
import { Load } from "./parts/load.mjs";
import { directBytes, liveHeap, needSockets } from "./parts/machine.mjs";
import { start } from "./parts/roomhub.mjs";
import { SEATS } from "./parts/tape.mjs";

const EVENTS_IN_A_ROOM = 20;
/** Seats are held for 30 s and a room's end is kept for 30 s more. Hazelcast then takes a while to clear it. */
const DRAIN_MS = 100_000;
/** Compiled code, pools and tables that have grown account for a little. */
const SLACK = { share: 0.05, bytes: 2 * 1024 * 1024 };
const ROOM_CLASS = /^dev\.roomhub\.room\.Room$/;
const SOCKET_CLASS = /^dev\.roomhub\.gateway\.PageSocket$/;
/** One for each entry, and each backup, of the directory and of Hazelcast's other maps. */
const ENTRY_CLASS = /^com\.hazelcast\.map\.impl\.record\.\w*Record(With\w+)?$/;

const done = { rooms: 0, joins: 0, drops: 0, hostMoves: 0 };

/** One room from its first join to its last player, who leaves or just vanishes. */
async function liveOneRoom(load, urls, endsAt) {
  const anyNode = () => urls[randomInt(urls.length)];
  const pages = await playRoom(load, urls, done.rooms++);
  const { code, epoch: firstEpoch } = pages[0].room;
  done.joins += SEATS;
  for (let event = 0; event < EVENTS_IN_A_ROOM && performance.now() < endsAt; event++) {
    await sleep(randomInt(200, 800));
    const host = pages.findIndex((page) => page.isHost);
    const seat = host >= 0 && randomInt(3) === 0 ? host : randomInt(SEATS);
    const page = pages[seat];
    if (randomInt(2)) {
      page.drop();
      await sleep(randomInt(300));
      await page.dial(anyNode());
      done.drops++;
    } else {
      page.end({ politely: true });
      await until(() => !page.up);
      pages[seat] = await LightPage.join(load, anyNode(), code);
      pages[seat].play(seat);
      done.joins++;
    }
  }
  done.hostMoves += pages[0].room.epoch - firstEpoch;
  for (const page of pages) page.end({ politely: randomInt(4) > 0 });
}

/** Churns for that long, lets the hub drain, and takes stock. */
async function churn(load, { urls, pids }, rooms, seconds) {
  const endsAt = performance.now() + seconds * 1000;
  const lane = async () => {
    while (performance.now() < endsAt) await liveOneRoom(load, urls, endsAt);
  };
  const lanes = Promise.all(Array.from({ length: rooms }, lane));
  const [, busy] = await Promise.all([lanes, sleep(seconds * 500).then(() => takeStock(pids))]);
  await sleep(DRAIN_MS);
  return { busy, drained: await takeStock(pids) };
}

async function takeStock(pids) {
  const { bytes, count } = await liveHeap(pids);
  const direct = await directBytes(pids);
  return { heap: bytes, direct, entries: count(ENTRY_CLASS), rooms: count(ROOM_CLASS), sockets: count(SOCKET_CLASS) };
}

await benchmark({ rooms: 30, nodes: 3, "warm-up": 60, seconds: 900, jvm: "" }, async (options) => {
  needSockets(options.rooms * SEATS);
  const hub = await start({ ...options, jvm: `-XX:NativeMemoryTracking=summary ${options.jvm}` });
  const load = new Load();
  const { drained: before } = await churn(load, hub, options.rooms, options["warm-up"]);
  const { busy, drained: after } = await churn(load, hub, options.rooms, options.seconds);
  load.close();
  await hub.stop();

  console.table({ before, "half-way": busy, after });
  console.table({ "In all": done });
  const cameBack = (name) => after[name] <= before[name] * (1 + SLACK.share) + SLACK.bytes;
  const targets = {
    "The heap is back within 5% and 2 MB": cameBack("heap"),
    "Direct memory is back within 5% and 2 MB": cameBack("direct"),
    "The directory is no larger": after.entries <= before.entries,
    "No room or socket is left": after.rooms + after.sockets === 0,
  };
  const flaws = [...load.faults.keys()];
  if (!(busy.entries && busy.rooms && busy.sockets)) flaws.push("the classes that it counts were not in the heap");
  return { before, busy, after, done, targets, flaws };
});
