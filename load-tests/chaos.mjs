// Stops, kills and freezes the nodes of a local cluster under rooms of counting actions. Checks every count, and prints
// the pauses that players saw. Every second room has a referee. Options: --rooms, --rounds, --act-ms (each player's gap
// between actions) and --seed.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { COUNTING_FILES, countingMatch, newSpec, REFEREED_SPEC } from "../tools/harness/counting.mjs";
import { loopbackNodes, startFleet } from "../tools/harness/fleet.mjs";
import { gamesFolder } from "../tools/harness/games.mjs";
import { seededRandom } from "../tools/harness/proxy.mjs";
import { stolenSeconds } from "./parts/machine.mjs";

const DEFAULTS = { rooms: 200, rounds: 51, "act-ms": 1000, seed: 1 };
const { values } = parseArgs({
  options: Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: "string" }])),
});
const options = Object.fromEntries(Object.entries({ ...DEFAULTS, ...values }).map(([name, value]) => [name, +value]));
if (!Object.values(options).every((value) => Number.isInteger(value) && value > 0)) {
  console.error("Each option takes a whole number above 0.");
  process.exit(1);
}

const FAULTS = [
  { name: "SIGTERM", limitMs: 1000, strike: (node) => node.stop(), mend: (node) => node.start() },
  { name: "kill -9", limitMs: 2500, strike: (node) => node.kill(), mend: (node) => node.start() },
  { name: "freeze", limitMs: 6000, strike: (node) => node.freeze(), mend: (node) => node.thaw() },
];

const random = seededRandom(options.seed);
const games = ["--games", gamesFolder(COUNTING_FILES)];
const fleet = await startFleet((await loopbackNodes()).map(({ args }) => ({ args: [...args, ...games] })));
const specs = [newSpec(), REFEREED_SPEC];
const matches = [];
let longestWait = 0;

function onWait(ms) {
  longestWait = Math.max(longestWait, ms);
}

/** The longest that any action in any room waited for its verdict, from the start of `work` until all play again. */
async function pauseDuring(work) {
  longestWait = 0;
  await work();
  await Promise.all(matches.map((match) => match.goesOn()));
  return Math.round(longestWait);
}

async function openRooms() {
  const door = () => fleet.door();
  const open = (_, index) =>
    countingMatch([door, door], { spec: specs[index % 2], everyMs: options["act-ms"], onWait });
  while (matches.length < options.rooms) {
    const wave = Math.min(10, options.rooms - matches.length);
    matches.push(...(await Promise.all(Array.from({ length: wave }, open))));
  }
}

async function round(fault) {
  const index = Math.floor(random() * fleet.nodes.length);
  const node = fleet.nodes[index];
  // A node that has just come back has no rooms, and losing it would prove little.
  for (const spec of specs) {
    matches.push(await countingMatch([() => fleet.door(node), () => fleet.door()], { spec, onWait }));
  }
  const stolenBefore = stolenSeconds();
  const loss = await pauseDuring(() => fault.strike(node));
  const stolen = Math.round(1000 * (stolenSeconds() - stolenBefore));
  const comeback = await pauseDuring(async () => {
    await fault.mend(node);
    await sleep(500);
    await fleet.whole();
  });
  const actions = (await matches.pop().finish()) + (await matches.pop().finish());
  return { fault, index, loss, stolen, comeback, actions };
}

function report(rounds, actions) {
  const spread = (pauses) => {
    const sorted = pauses.toSorted((a, b) => a - b);
    return [sorted[Math.floor(sorted.length / 2)], sorted.at(-1)];
  };
  const rows = FAULTS.map(({ name, limitMs }) => {
    const own = rounds.filter((result) => result.fault.name === name);
    const [median, longest] = spread(own.map((result) => result.loss));
    const over = own.filter((result) => result.loss > limitMs).length;
    const [, comeback] = spread(own.map((result) => result.comeback));
    return [name, { rounds: own.length, median, longest, limit: limitMs, over, "longest on return": comeback }];
  });
  console.log(`\nAll ${actions} actions in ${options.rooms} rooms were counted once, in order. Pauses in ms:`);
  console.table(Object.fromEntries(rows));
}

try {
  await fleet.whole();
  await openRooms();
  await sleep(5000);
  console.log(`With no fault, the longest wait is ${await pauseDuring(() => sleep(3000))} ms.`);
  const rounds = [];
  while (rounds.length < options.rounds) {
    const result = await round(FAULTS[rounds.length % FAULTS.length]);
    const { fault, index, loss, stolen, comeback } = result;
    const pause = stolen ? `${loss} ms, while the hypervisor took ${stolen} ms of CPU` : `${loss} ms`;
    console.log(`${rounds.push(result)}. ${fault.name} of node ${index}: ${pause}; its return: ${comeback} ms`);
  }
  const counts = await Promise.all(matches.map((match) => match.finish()));
  report(
    rounds,
    [...counts, ...rounds.map((result) => result.actions)].reduce((sum, count) => sum + count),
  );
  process.exit(rounds.some(({ fault, loss }) => loss > fault.limitMs) ? 1 : 0);
} catch (error) {
  console.error(fleet.logs(), error);
  process.exit(1);
}
