// Standard rooms on one contender. A contender is a module with three functions:
//   start(options)                         -> {urls, pids, stop()}
//   lightRoom(load, urls, index, options)  opens a room of light pages, which count into `load`
//   probeRoom(urls, index, fault)          opens a room of real SDK clients; the floor has none
// With the option `refereed` its server moves the things, and no page does.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { Load, openMany } from "./load.mjs";
import { cpuSeconds, machineCpuSeconds, needSockets, serverCpuSeconds } from "./machine.mjs";
import { RATE, SEATS, STEP_MS } from "./tape.mjs";

export const ROOMHUB = new URL("./roomhub.mjs", import.meta.url).href;
export const RUN_OPTIONS = { rooms: 100, probes: 2, "warm-up": 30, seconds: 30, jvm: "" };

const MAX_LATENESS_MS = STEP_MS / 2;
const MAX_OTHER_CORES = 0.2;

async function startProbes(workerData) {
  const worker = new Worker(new URL("./probes.mjs", import.meta.url), { workerData });
  await once(worker, "message");
  return {
    async take() {
      worker.postMessage("take");
      return (await once(worker, "message"))[0];
    },
    stop: () => worker.terminate(),
  };
}

function flawsOf(result) {
  const { writesPerSecond, framesPerSecond, generator, otherCores } = result;
  return [
    writesPerSecond < 0.98 * RATE && `pages wrote only ${writesPerSecond.toFixed(1)} times a second`,
    framesPerSecond < 0.95 * RATE && `pages got only ${framesPerSecond.toFixed(1)} frames a second`,
    generator.lateness.p99 > MAX_LATENESS_MS && `the generator ran ${generator.lateness.p99.toFixed(0)} ms late at p99`,
    generator.probeLateness?.p99 > MAX_LATENESS_MS && "the probes ran late",
    otherCores > MAX_OTHER_CORES && `other programs used ${otherCores.toFixed(2)} cores`,
  ].filter(Boolean);
}

/** Starts the contender and its rooms, warms them up, and resolves to `use({measure, load, urls})`. */
export async function withStandardRooms(contender, options, use) {
  const { start, lightRoom, probeRoom } = await import(contender);
  const { rooms, nodes = 1, actEveryMs, refereed } = options;
  const probeRooms = probeRoom ? options.probes : 0;
  if (rooms <= probeRooms) throw new Error("--rooms counts the probe rooms too, so it must be more than --probes.");
  needSockets(rooms * SEATS);
  const { urls, pids, stop } = await start(options);
  console.error(`${rooms} rooms on process ${pids.join(", ")}`);
  const load = new Load();
  let probes;

  const clocks = () => ({
    wall: performance.now() / 1000,
    server: pids.reduce((sum, pid) => sum + serverCpuSeconds(pid), 0),
    ownProcess: pids.reduce((sum, pid) => sum + cpuSeconds(pid), 0),
    generator: cpuSeconds(process.pid),
    machine: machineCpuSeconds(),
  });

  async function measure() {
    await probes?.take();
    load.resetCounts();
    const before = clocks();
    await sleep(options.seconds * 1000);
    const after = clocks();
    const { writes, frames, bytes, actions, verdicts } = load.counts;
    const lateness = load.lateness.summary();
    const probed = await probes?.take();
    const seconds = after.wall - before.wall;
    const cores = (name) => (after[name] - before[name]) / seconds;
    const lightSeconds = (rooms - probeRooms) * SEATS * seconds;
    const result = {
      rooms,
      nodes,
      cpuMicros: (1e6 * cores("server")) / (rooms * SEATS),
      serverCores: cores("server"),
      refereeCores: refereed ? cores("server") - cores("ownProcess") : undefined,
      bytesPerFrame: bytes / frames,
      framesPerSecond: frames / lightSeconds,
      writesPerSecond: writes / lightSeconds,
      actionsPerSecond: actions / lightSeconds,
      verdictsPerSecond: verdicts / lightSeconds,
      delay: probed?.delay,
      frameGap: probed?.gap,
      verdict: probed?.verdict,
      generator: { cores: cores("generator"), lateness, probeLateness: probed?.lateness },
      otherCores: Math.max(0, cores("machine") - cores("server") - cores("generator")),
    };
    return { ...result, flaws: [...flawsOf(result), ...load.faults.keys(), ...(probed?.faults ?? [])] };
  }

  try {
    if (probeRooms) probes = await startProbes({ contender, urls, rooms: probeRooms, actEveryMs, refereed });
    await openMany(rooms - probeRooms, (index) => lightRoom(load, urls, index, options));
    await sleep(options["warm-up"] * 1000);
    return await use({ measure, load, urls });
  } finally {
    await probes?.stop();
    load.close();
    await stop();
  }
}

export const standardRun = (contender, options) => withStandardRooms(contender, options, ({ measure }) => measure());

const ROWS = {
  "CPU for a player-second, µs": (run) => run.cpuMicros,
  "Payload bytes a frame": (run) => run.bytesPerFrame,
  "Frames a second to a player": (run) => run.framesPerSecond,
  "Write to frame, p50 ms": (run) => run.delay?.p50,
  "Write to frame, p99 ms": (run) => run.delay?.p99,
  "Server, cores": (run) => run.serverCores,
  "Generator, cores": (run) => run.generator.cores,
  "Generator late, p99 ms": (run) => run.generator.lateness.p99,
};

/** Prints named runs as columns, with the ratio of the first to the second. */
export function printRuns(runs, moreRows = {}) {
  const round = (value) => (Number.isFinite(value) ? Number(value.toFixed(2)) : "");
  const [first, second] = Object.values(runs);
  const row = (read) => ({
    ...Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, round(read(run))])),
    ...(second && { ratio: round(read(first) / read(second)) }),
  });
  console.table(Object.fromEntries(Object.entries({ ...ROWS, ...moreRows }).map(([name, read]) => [name, row(read)])));
}

export const flawsOfRuns = (runs) =>
  Object.entries(runs).flatMap(([name, { flaws }]) => flaws.map((flaw) => `${name}: ${flaw}`));
