// The standard room with its things moved by the server: on a referee, and on Colyseus.
import { colyseus } from "./parts/colyseus.mjs";
import { benchmark } from "./parts/command.mjs";
import { refereedStandardRoom, STEP_ENDINGS } from "./parts/refereed-games.mjs";
import { flawsOfRuns, printRuns, ROOMHUB, RUN_OPTIONS, standardRun } from "./parts/standard-run.mjs";

await benchmark({ ...RUN_OPTIONS, step: "writes" }, async (given) => {
  const ending = STEP_ENDINGS[given.step];
  if (!ending) throw new Error(`--step takes one of ${Object.keys(STEP_ENDINGS).join(", ")}.`);
  const options = { ...given, refereed: true, games: refereedStandardRoom("", ending) };
  const COLYSEUS = colyseus();
  const [hub, peer] = [await standardRun(ROOMHUB, options), await standardRun(COLYSEUS, options)];
  const runs = { Roomhub: hub, Colyseus: peer };
  printRuns(runs, { "Referees alone, cores": (run) => (run === hub ? run.refereeCores : undefined) });
  const targets = {
    "0.75 of Colyseus's CPU or less": hub.cpuMicros <= 0.75 * peer.cpuMicros,
    "Half of its bytes or less": hub.bytesPerFrame <= peer.bytesPerFrame / 2,
  };
  return { runs, targets, flaws: flawsOfRuns(runs) };
});
