// The standard room at 60 writes and frames a second, on Roomhub and on Colyseus.
import { colyseus } from "./parts/colyseus.mjs";
import { benchmark } from "./parts/command.mjs";

process.env.LOAD_RATE = "60";
const { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, standardRun } = await import("./parts/standard-run.mjs");

// A third of the usual rooms make as many messages. Colyseus cannot carry 100 on its one thread.
await benchmark({ ...RUN_OPTIONS, rooms: 33, probes: 1 }, async (options) => {
  const COLYSEUS = colyseus();
  const [hub, peer] = [await standardRun(ROOMHUB, options), await standardRun(COLYSEUS, options)];
  const runs = { Roomhub: hub, Colyseus: peer };
  printRuns(runs);
  const targets = {
    "Half of Colyseus's CPU or less": hub.cpuMicros <= peer.cpuMicros / 2,
    "Half of its bytes or less": hub.bytesPerFrame <= peer.bytesPerFrame / 2,
  };
  return { runs, targets, flaws: flawsOfRuns(runs) };
});
