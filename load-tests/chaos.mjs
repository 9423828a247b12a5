// Stops, kills and freezes the nodes of a local cluster, and restarts its PostgreSQL, under rooms of counting actions. Checks
// every count, coin and score, and prints the pauses that players saw. Every second room has a referee, and --earning of
// those store rewards; with 0 there is no PostgreSQL. Other options: --rooms, --rounds, --act-ms (each player's gap between actions) and --seed.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { COUNTING_FILES, countingMatch, EARNING_SPEC, newSpec, REFEREED_SPEC } from "../tools/harness/counting.mjs";
import { loopbackNodes, startFleet } from "../tools/harness/fleet.mjs";
import { gamesFolder } from "../tools/harness/games.mjs";
import { startPostgres } from "../tools/harness/postgres.mjs";
import { seededRandom } from "../tools/harness/proxy.mjs";
import { doubleSpender, SPENDING_FILES } from "../tools/harness/spending.mjs";
import { stolenSeconds } from "./parts/machine.mjs";

const DEFAULTS = { rooms: 200, earning: 20, rounds: 50, "act-ms": 1000, seed: 1 };
const { values } = parseArgs({
  options: Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: "string" }])),
});
const options = Object.fromEntries(Object.entries({ ...DEFAULTS, ...values }).map(([name, value]) => [name, +value]));
if (!Object.entries(options).every(([name, value]) => Number.isInteger(value) && value >= +(name !== "earning"))) {
  console.error("Each option takes a whole number above 0, and --earning also 0.");
  process.exit(1);
}

const OUTAGE_MS = 3000;
const postgres = options.earning ? await startPostgres() : undefined;

async function outage(end, meanwhile) {
  await end();
  await Promise.all([sleep(OUTAGE_MS), sleep(OUTAGE_MS / 3).then(meanwhile)]);
  await postgres.start();
}

const NODE_FAULTS = [
  { name: "SIGTERM", limitMs: 1000, strike: (node) => node.stop(), mend: (node) => node.start() },
  { name: "kill -9", limitMs: 2500, strike: (node) => node.kill(), mend: (node) => node.start() },
  { name: "freeze", limitMs: 6000, strike: (node) => node.freeze(), mend: (node) => node.thaw() },
];
const DATABASE_FAULTS = [
  { name: "PostgreSQL restart", limitMs: 1000, strike: () => outage(postgres.stop), mend() {} },
  {
    name: "kill -9 in a PostgreSQL crash",
    limitMs: 2500,
    strike: (node) => outage(postgres.crash, node.kill),
    mend: (node) => node.start(),
  },
];
const FAULTS = postgres ? [...NODE_FAULTS, ...DATABASE_FAULTS] : NODE_FAULTS;

const random = seededRandom(options.seed);
const games = ["--games", gamesFolder({ ...COUNTING_FILES, ...SPENDING_FILES })];
const fleet = await startFleet(
  (await loopbackNodes()).map(({ args }) => ({ args: [...args, ...games] })),
  postgres?.url(),
);
const specs = [newSpec(), REFEREED_SPEC, ...(postgres ? [EARNING_SPEC] : [])];
const matches = [];
/** A verdict that depends on the database may wait for it, so those of earning rooms are kept apart. */
const longestWait = { playing: 0, earning: 0 };

const waitsOf = (spec) => (ms) => {
  const kind = spec === EARNING_SPEC ? "earning" : "playing";
  longestWait[kind] = Math.max(longestWait[kind], Math.round(ms));
};

/** The longest that any action that earns nothing waited for its verdict, from the start of `work` until all play again. */
async function pauseDuring(work) {
  Object.assign(longestWait, { playing: 0, earning: 0 });
  await work();
  await Promise.all(matches.map((match) => match.goesOn()));
  return longestWait.playing;
}

async function openRooms() {
  const door = () => fleet.door();
  const open = (_, index) => {
    const number = matches.length + index;
    const spec = number % 2 && number < 2 * options.earning ? EARNING_SPEC : specs[number % 2];
    return countingMatch([door, door], { spec, everyMs: options["act-ms"], onWait: waitsOf(spec) });
  };
  while (matches.length < options.rooms) {
    const wave = Math.min(10, options.rooms - matches.length);
    matches.push(...(await Promise.all(Array.from({ length: wave }, open))));
  }
}

const sum = (counts) => counts.reduce((total, count) => total + count);

async function round(fault) {
  const index = Math.floor(random() * fleet.nodes.length);
  const node = fleet.nodes[index];
  // A node that has just come back has no rooms, and losing it would prove little.
  for (const spec of specs) {
    matches.push(await countingMatch([() => fleet.door(node), () => fleet.door()], { spec, onWait: waitsOf(spec) }));
  }
  const spender = postgres && (await doubleSpender([() => fleet.door(node), () => fleet.door()]));
  const stolenBefore = stolenSeconds();
  const loss = await pauseDuring(() => fault.strike(node));
  const { earning } = longestWait;
  const stolen = Math.round(1000 * (stolenSeconds() - stolenBefore));
  const comeback = await pauseDuring(async () => {
    await fault.mend(node);
    await sleep(500);
    await fleet.whole();
  });
  const actions = sum(await Promise.all(matches.splice(-specs.length).map((match) => match.finish())));
  return { fault, index, loss, earning, stolen, comeback, actions, purchases: (await spender?.finish()) ?? 0 };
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
    const [, earning] = spread(own.map((result) => result.earning));
    const figures = { rounds: own.length, median, longest, limit: limitMs, over };
    return [name, { ...figures, "longest on return": comeback, "longest reward": earning }];
  });
  console.log(
    `\nAll ${actions} actions in ${options.rooms} rooms were counted once, in order, and so were their coins and scores.`,
  );
  console.log(
    `People in two rooms made ${sum(rounds.map((result) => result.purchases))} purchases, and spent no coin twice. Pauses in ms:`,
  );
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
    console.log(`${rounds.push(result)}. ${fault.name}, node ${index}: ${pause}; its return: ${comeback} ms`);
  }
  const counts = await Promise.all(matches.map((match) => match.finish()));
  report(rounds, sum([...counts, ...rounds.map((result) => result.actions)]));
  process.exit(rounds.some(({ fault, loss }) => loss > fault.limitMs) ? 1 : 0);
} catch (error) {
  console.error(fleet.logs(), error);
  process.exit(1);
}
