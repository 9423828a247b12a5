// The standard room on Roomhub and on Colyseus, under the same kind of load: for cost, and then for delay.
import { colyseus } from "./parts/colyseus.mjs";
import { benchmark } from "./parts/command.mjs";
import { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, standardRun } from "./parts/standard-run.mjs";

const FLOOR = new URL("floor/contender.mjs", import.meta.url).href;

/** On up to three cores either server runs its rooms on one thread, so its capacity is one core. */
const halfOfCapacity = ({ rooms, serverCores }) => Math.round((0.5 * rooms) / serverCores);

await benchmark({ ...RUN_OPTIONS, floor: false }, async (options) => {
  const COLYSEUS = colyseus();
  const hub = await standardRun(ROOMHUB, options);
  const peer = await standardRun(COLYSEUS, options);
  const runs = { Roomhub: hub, Colyseus: peer };
  if (options.floor) runs["Bare Vert.x"] = await standardRun(FLOOR, options);
  printRuns(runs);

  const halfHub = await standardRun(ROOMHUB, { ...options, rooms: halfOfCapacity(hub) });
  const halfPeer = await standardRun(COLYSEUS, { ...options, rooms: halfOfCapacity(peer) });
  const atHalf = { "Roomhub at half": halfHub, "Colyseus at half": halfPeer };
  printRuns(atHalf, { Rooms: (run) => run.rooms });

  const targets = {
    "Half of Colyseus's CPU or less": hub.cpuMicros <= peer.cpuMicros / 2,
    "Half of its bytes or less": hub.bytesPerFrame <= peer.bytesPerFrame / 2,
    "At half of capacity, from write to frame under 110 ms at p99": halfHub.delay.p99 < 110,
    "That p99 no worse than Colyseus's": halfHub.delay.p99 <= halfPeer.delay.p99,
  };
  const all = { ...runs, ...atHalf };
  return { runs: all, targets, flaws: flawsOfRuns(all) };
});
