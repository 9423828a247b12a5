// A full world of Lazeroids on a lone hub that has just started: everyone comes, plays spread out beside a real page,
// resumes after a restart, crowds into one spot, and leaves. --only takes some of page, restart and spot.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { sleep, until } from "../tools/harness/clients.mjs";
import { freePorts, startHub } from "../tools/harness/hub.mjs";
import { benchmark } from "./parts/command.mjs";
import { mean, quantile, rounded } from "./parts/figures.mjs";
import { botIn, homeOf, STEP_MS } from "./parts/lazeroids-bots.mjs";
import { LightShip, Rocks, unixMs } from "./parts/light-ship.mjs";
import { Load } from "./parts/load.mjs";
import { cpuSeconds, diskBytes, machineCpuSeconds, needSockets, serverCpuSeconds } from "./parts/machine.mjs";
import { refereedWorld } from "./parts/refereed-games.mjs";
import { playInChromium } from "./parts/world-page.mjs";

/** Bots that fly through the real room.js. Two more probes time the frames. */
const FLYING_PROBES = 4;
const BOARD_MS = 10_000;
const OPTIONS = {
  players: 1000,
  "ramp-ms": 5000,
  "warm-up": 25,
  seconds: 25,
  only: "page,restart,spot",
  referee: false,
  pictures: "",
  jvm: "",
};

async function startProbes(url, homes) {
  const worker = new Worker(new URL("./parts/world-probes.mjs", import.meta.url), { workerData: { url, homes } });
  await once(worker, "message");
  return async (question) => {
    worker.postMessage(question);
    return (await once(worker, "message"))[0];
  };
}

/** CPU, bytes and frames over that many seconds. */
async function watch({ hub, load, ships, ask }, seconds) {
  const read = async () => {
    const probes = await ask("take");
    return {
      probes,
      at: performance.now() / 1000,
      hub: serverCpuSeconds(hub.pid),
      load: cpuSeconds(process.pid),
      machine: machineCpuSeconds(),
      disk: diskBytes(hub.pid),
      bytes: [...ships.map((ship) => ship.bytes), ...probes.bytes],
    };
  };
  const before = await read();
  load.resetCounts();
  await sleep(seconds * 1000);
  const after = await read();
  const rate = (name) => (after[name] - before[name]) / (after.at - before.at);
  const bytes = after.bytes.map((count, index) => (count - before.bytes[index]) / (after.at - before.at));
  return {
    "ships in view": Math.round(mean(after.probes.near)),
    "things in view": Math.round(mean(after.probes.things)),
    "writes a second": Math.round(load.counts.writes / seconds),
    "mean B/s": Math.round(mean(bytes)),
    "worst B/s": Math.round(Math.max(...bytes)),
    "hub's cores": rounded(rate("hub"), 2),
    "log MB/s": rounded(rate("disk") / 1e6),
    "latest frame": Math.round(after.probes.latest),
    drops: after.probes.drops,
    "load's cores": rounded(rate("load"), 2),
    "load's lateness p99": Math.round(load.lateness.summary().p99),
    "others' cores": rounded(rate("machine") - rate("hub") - rate("load"), 2),
  };
}

/** For each score since `from` that has had its time to arrive, how long the board lacked it. */
function agesOnBoard(ships, shown, from) {
  const now = unixMs();
  return ships.flatMap(({ id, scores }) =>
    scores
      .filter(([, at]) => at >= from && at < now - BOARD_MS)
      .map(([score, at]) => (shown.get(id)?.find(([seen]) => seen >= score)?.[1] ?? now) - at),
  );
}

/** Seconds until `work` is done. */
async function timed(work) {
  const began = performance.now();
  await work();
  return rounded((performance.now() - began) / 1000, 2);
}

await benchmark(OPTIONS, async (options) => {
  const { players, seconds, pictures } = options;
  const runs = (part) => options.only.split(",").includes(part);
  needSockets(players);
  const args = options.referee ? ["--games", refereedWorld()] : [];
  const launch = { args, jvm: options.jvm.split(" ").filter(Boolean), port: (await freePorts(1))[0] };
  const hub = await startHub(launch);
  console.error(`The hub is process ${hub.pid}`);
  const homes = Array.from({ length: players - 2 }, (_, index) => homeOf(index, players - 2));
  const inTheMiddle = homes.splice(Math.floor(0.51 * homes.length), FLYING_PROBES);
  const [load, rocks] = [new Load(), new Rocks()];
  const ships = homes.map(() => new LightShip(load, rocks));
  const world = { hub, load, ships, ask: await startProbes(hub.url, inTheMiddle) };
  const { ask } = world;
  const [bots, rows, pages, events, targets] = [[], {}, {}, {}, {}];
  await sleep(1000);

  await ask("take");
  const seatAll = ships.map((ship, index) => async () => {
    await sleep((options["ramp-ms"] * index) / ships.length);
    await ship.dial(hub.url);
    bots.push(botIn(ship, homes[index]));
    load.every(STEP_MS, bots.at(-1).step);
  });
  const seated = await timed(() => Promise.all(seatAll.map((seat) => seat())));
  await sleep(1000);
  const joined = await ask("take");
  events["Everyone comes"] = { seconds: seated, "latest frame": Math.round(joined.latest) };
  const inOneRoom = joined.names === players && ships.every(({ code }) => code === joined.code);
  targets[`${players} in one room within 10 s, each with a name of their own`] = inOneRoom && seated < 10;
  targets["No frame over 250 ms late meanwhile"] = joined.latest <= 250;

  await sleep(options["warm-up"] * 1000);
  const from = unixMs() - BOARD_MS;
  const spread = await watch(world, seconds);
  rows["Spread out"] = spread;
  const ages = agesOnBoard(ships, await ask("board"), from);
  const board = { scores: ages.length, p50: Math.round(quantile(ages, 0.5)), oldest: Math.round(quantile(ages, 1)) };
  targets["Spread out: under a core"] = spread["hub's cores"] < 1;
  targets["Spread out: under 4,000 bytes a second to each page"] = spread["worst B/s"] < 4000;
  targets["Spread out: no frame over 250 ms late"] = spread["latest frame"] <= 250 && !spread.drops;
  targets["Every score is on a far page's board within 10 s"] = ages.length > 0 && board.oldest < BOARD_MS;

  if (options.referee) targets["The referee has greeted everyone"] = (await ask("take")).greeted === players;

  if (runs("page")) {
    ships.pop().leave();
    pages["Full world"] = await playInChromium(hub, { seconds: 6, pictures });
    // With no GPU, painting takes more CPU than the hub and the bots leave.
    const crowded = await playInChromium(hub, { seconds: 8, scale: 0.25 });
    pages["The same, 1/16 of the pixels"] = crowded;
    targets["A page among all the others: its script takes under half of a screen frame"] =
      pages["Full world"].players === players && pages["Full world"]["script CPU a frame"] < 8;
    targets["With little to paint it draws 55 frames a second"] = crowded["frames a second"] >= 55;
  }

  if (runs("restart")) {
    for (const ship of ships) ship.drop();
    await hub.stop();
    world.hub = await startHub({ ...launch, data: hub.data });
    const back = await timed(() => Promise.all(ships.map((ship) => ship.dial(hub.url))));
    events["Everyone resumes at once after a restart"] = { seconds: back };
    targets["All have their seats back within 10 s"] = back < 10;
    await sleep(10_000);
  }

  if (runs("spot")) {
    for (const bot of bots) bot.moveTo({ x: 0, y: 0 });
    await ask("gather");
    await sleep(8000);
    rows["In one spot"] = await watch(world, 8);
    targets["In one spot: nobody is dropped"] = !rows["In one spot"].drops && !load.faults.size;
  }

  await ask("take");
  let latest = 0;
  const gone = await timed(async () => {
    for (const ship of ships) ship.leave();
    await until(async () => {
      const probes = await ask("take");
      latest = Math.max(latest, probes.latest);
      return probes.present === FLYING_PROBES + 2;
    });
  });
  events["Everyone leaves at once"] = { seconds: gone, "latest frame": Math.round(latest) };
  load.close();
  if (runs("page")) pages["Empty world"] = await playInChromium(world.hub, { seconds: 5, pictures });
  await world.hub.kill();

  const columns = (name) => Object.fromEntries(Object.entries(rows).map(([run, row]) => [run, row[name]]));
  console.table(Object.fromEntries(Object.keys(spread).map((name) => [name, columns(name)])));
  for (const table of [events, { "A score's way to the board, ms": board }, pages]) console.table(table);
  const flaws = [
    ...[...load.faults].map(([fault, times]) => `${fault} (${times} times)`),
    spread["load's lateness p99"] > STEP_MS && "the bots ran over a step late at p99",
    spread["others' cores"] > 0.2 && `other programs used ${spread["others' cores"]} cores`,
  ].filter(Boolean);
  return { rows, events, board, pages, targets, flaws };
});
