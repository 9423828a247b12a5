// The standard room on Roomhub and then on Colyseus, under the same kind of load.
import { execFileSync } from "node:child_process";
import { benchmark } from "./parts/command.mjs";
import { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, standardRun } from "./parts/standard-run.mjs";

const here = (path) => new URL(path, import.meta.url);

await benchmark({ ...RUN_OPTIONS, nodes: 1, floor: false }, async (options) => {
  execFileSync("npm", ["run", "--silent", "deps"], { cwd: here("colyseus"), stdio: "inherit" });
  const alone = { ...options, nodes: 1 };
  const hub = await standardRun(ROOMHUB, options);
  const peer = await standardRun(here("colyseus/contender.mjs").href, alone);
  const runs = { Roomhub: hub, Colyseus: peer };
  if (options.floor) runs["Bare Vert.x"] = await standardRun(here("floor/contender.mjs").href, alone);
  printRuns(runs);
  const targets = {
    "Half of Colyseus's CPU or less": hub.cpuMicros <= peer.cpuMicros / 2,
    "Half of its bytes or less": hub.bytesPerFrame <= peer.bytesPerFrame / 2,
    "From write to frame under 110 ms at p99": hub.delay.p99 < 110,
    "That p99 no worse than Colyseus's": hub.delay.p99 <= peer.delay.p99,
  };
  return { runs, targets, flaws: flawsOfRuns(runs) };
});
