// Standard rooms in which every player also acts five times a second, and then the same rooms without actions.
import { benchmark } from "./parts/command.mjs";
import { refereedStandardRoom } from "./parts/refereed-games.mjs";
import { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, standardRun } from "./parts/standard-run.mjs";

const ACT_EVERY_MS = 200;
const TILES_IN_A_KB = 25;

/** A map that nobody changes, of about that size as JSON. */
const stillState = (kb) =>
  Array.from({ length: kb * TILES_IN_A_KB }, (_, i) => ({
    x: i % 40,
    y: Math.floor(i / 40),
    kind: "wall",
    hp: i % 997,
  }));

const countingReferee = (still) =>
  refereedStandardRoom(`setup: (g) => g.shared.set(${JSON.stringify({ count: 0, still })}),
    onAction: (g) => g.shared.set({ count: g.shared.count + 1 }),`);

await benchmark({ ...RUN_OPTIONS, rooms: 30, nodes: 3, "still-kb": 0, refereed: false }, async (options) => {
  const still = options["still-kb"] ? stillState(options["still-kb"]) : undefined;
  const rooms = { ...options, still, games: options.refereed && countingReferee(still) };
  const acting = await standardRun(ROOMHUB, { ...rooms, actEveryMs: ACT_EVERY_MS });
  const plain = await standardRun(ROOMHUB, rooms);
  const runs = { "With actions": acting, Without: plain };
  printRuns(runs, {
    "Actions a second from a player": (run) => run.actionsPerSecond || undefined,
    "Verdicts a second to a player": (run) => run.verdictsPerSecond || undefined,
    "Act to verdict, p50 ms": (run) => run.verdict.p50 || undefined,
    "Act to verdict, p99 ms": (run) => run.verdict.p99 || undefined,
  });
  const keptUp = acting.verdict.count > 0 && acting.verdictsPerSecond >= 0.95 * acting.actionsPerSecond;
  const targets = { "At most twice the CPU of the rooms without actions": acting.cpuMicros <= 2 * plain.cpuMicros };
  return { runs, targets, flaws: [...flawsOfRuns(runs), ...(keptUp ? [] : ["verdicts fell behind the actions"])] };
});
