// Whether a player costs more in a hub with ten times the rooms.
import { benchmark } from "./parts/command.mjs";
import { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, standardRun } from "./parts/standard-run.mjs";

await benchmark({ ...RUN_OPTIONS, rooms: 30, nodes: 1 }, async (options) => {
  const few = await standardRun(ROOMHUB, options);
  const many = await standardRun(ROOMHUB, { ...options, rooms: 10 * options.rooms });
  const runs = { [`${many.rooms} rooms`]: many, [`${few.rooms} rooms`]: few };
  printRuns(runs);
  const targets = { "No more CPU for a player-second at ten times the rooms": many.cpuMicros <= few.cpuMicros };
  return { runs, targets, flaws: flawsOfRuns(runs) };
});
