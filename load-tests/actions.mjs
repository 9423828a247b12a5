// Standard rooms in which every player also acts five times a second.
import { benchmark } from "./parts/command.mjs";
import { printRuns, ROOMHUB, RUN_OPTIONS, standardRun } from "./parts/standard-run.mjs";

const ACT_EVERY_MS = 200;

await benchmark({ ...RUN_OPTIONS, rooms: 30, nodes: 3 }, async (options) => {
  const run = await standardRun(ROOMHUB, { ...options, actEveryMs: ACT_EVERY_MS });
  const runs = { "With actions": run };
  printRuns(runs, {
    "Actions a second from a player": () => run.actionsPerSecond,
    "Verdicts a second to a player": () => run.verdictsPerSecond,
    "Act to verdict, p50 ms": () => run.verdict.p50,
    "Act to verdict, p99 ms": () => run.verdict.p99,
  });
  const keptUp = run.verdict.count > 0 && run.verdictsPerSecond >= 0.95 * run.actionsPerSecond;
  return { runs, flaws: keptUp ? run.flaws : [...run.flaws, "verdicts fell behind the actions"] };
});
