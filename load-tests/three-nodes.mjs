// The same rooms on a cluster, with every room's players spread over all nodes, and on a lone node.
import { benchmark } from "./parts/command.mjs";
import { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, standardRun } from "./parts/standard-run.mjs";

await benchmark({ ...RUN_OPTIONS, nodes: 3 }, async (options) => {
  const cluster = await standardRun(ROOMHUB, options);
  const lone = await standardRun(ROOMHUB, { ...options, nodes: 1 });
  const runs = { [`${options.nodes} nodes`]: cluster, "A lone node": lone };
  printRuns(runs);
  const targets = {
    "At most 1.6 times a lone node's CPU": cluster.cpuMicros <= 1.6 * lone.cpuMicros,
    "From write to frame under 110 ms at p99": cluster.delay.p99 < 110,
  };
  return { runs, targets, flaws: flawsOfRuns(runs) };
});
