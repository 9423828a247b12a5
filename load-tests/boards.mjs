// How long client.board takes with a million rows and with a thousand, and how fast scores are recorded.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { WebSocket } from "ws";
import { tickcli } from "../tools/harness/clients.mjs";
import { program, startHub } from "../tools/harness/hub.mjs";
import { benchmark } from "./parts/command.mjs";
import { DATABASES } from "./parts/databases.mjs";
import { rounded, summary } from "./parts/figures.mjs";

const TARGET_MS = 20;
const FEW_ROWS = 1000;
const WARM_UP_READS = 100;
const PAUSE_MS = 25;
const spec = { namespace: "boards" };

/** The value of the nth score. */
const SHAPES = {
  equal: () => 1,
  scattered: (n) => Math.imul(n, 0x9e3779b1) / 1000,
  rising: (n) => n,
  few: (n) => Math.imul(n, 0x9e3779b1) >>> 29,
};

/** Each also finds the asker's rank. */
const READS = { "Top 100": { top: 100 }, "My rank": { top: 1 }, "100 around me": { top: 100, around: true } };

const secretOf = (n) => `guest-${String(n).padStart(12, "0")}`;

/** Resolves to the board's `name`, its guests in the `order` of their ranks, and FillBoard's figures. */
async function fill(db, rows, shape) {
  const name = `of-${rows}`;
  const guests = Array.from({ length: rows }, (_, n) => n);
  const source = fileURLToPath(new URL("parts/FillBoard.java", import.meta.url));
  const filling = promisify(execFile)("java", ["-cp", program()[1], source, db, spec.namespace, name]);
  filling.child.stdin.end(guests.map((n) => `${secretOf(n)} ${shape(n)}\n`).join(""));
  const figures = JSON.parse((await filling).stdout);
  return { name, order: guests.sort((a, b) => shape(b) - shape(a)), ...figures };
}

/** Asks as guests from the first rank to the last, and checks each answer. */
async function timeReads({ name, order, readMs }, count, flaws) {
  const times = {};
  for (const [read, request] of Object.entries(READS)) {
    const all = [];
    for (let turn = 0; turn < count; turn++) {
      const rank = 1 + Math.round((turn / Math.max(1, count - 1)) * (order.length - 1));
      tickcli.storage.browser.set("person", secretOf(order[rank - 1]));
      const askedAt = performance.now();
      const { rows, me } = await tickcli.board(name, { spec, ...request });
      all.push(performance.now() - askedAt);
      const isShown = request.around || rank <= request.top;
      const isRight = me?.rank === rank && rows.find(({ you }) => you)?.rank === (isShown ? rank : undefined);
      if (!isRight || rows.length !== Math.min(request.top, order.length)) flaws.add(`"${read}" was wrong`);
      await sleep(PAUSE_MS);
    }
    times[read] = summary(all);
  }
  return { ...times, "The same in storage alone": summary(readMs) };
}

async function measure(database, shape, { rows, reads, jvm }, flaws) {
  const db = database.url();
  const large = await fill(db, rows, shape);
  const small = await fill(db, FEW_ROWS, shape);
  const hub = await startHub({ jvm: jvm.split(" ").filter(Boolean), args: ["--db", db] });
  tickcli.configure({ hub: hub.url, WebSocket });
  await timeReads(small, WARM_UP_READS, flaws);
  const run = {
    small: await timeReads(small, reads, flaws),
    large: await timeReads(large, reads, flaws),
    countMs: rounded(large.countMs),
    scoresPerSecond: { inBatches: Math.round(large.inBatches), singly: Math.round(large.singly) },
  };
  await hub.kill();
  await database.stop();
  return run;
}

function chosen(list, known) {
  const names = list.split(",");
  if (!names.every((name) => name in known)) throw new Error(`"${list}" is not among ${Object.keys(known)}.`);
  return names;
}

const defaults = { rows: 1e6, reads: 200, shapes: "equal,scattered", databases: "sqlite,postgresql", jvm: "" };

await benchmark(defaults, async (options) => {
  if (options.rows <= FEW_ROWS) throw new Error(`--rows must be over ${FEW_ROWS}.`);
  const flaws = new Set();
  const runs = {};
  const targets = {};
  for (const database of chosen(options.databases, DATABASES)) {
    for (const shape of chosen(options.shapes, SHAPES)) {
      const title = `${database}, ${shape} values`;
      const run = await measure(await DATABASES[database](), SHAPES[shape], options, flaws);
      const { small, large, countMs, scoresPerSecond } = run;
      const row = (read) => ({ ...large[read], [`p50 of ${FEW_ROWS}`]: small[read].p50, "its p99": small[read].p99 });
      console.log(`${title}: milliseconds for a read of ${options.rows} rows`);
      console.table(Object.fromEntries(Object.keys(large).map((read) => [read, row(read)])));
      console.log(`A plain COUNT(*) of the rows above the middle one: ${countMs} ms`);
      console.log(`Scores a second: ${scoresPerSecond.inBatches} in batches, ${scoresPerSecond.singly} singly\n`);
      runs[title] = run;
      targets[`${title}: each read under ${TARGET_MS} ms at p99`] = Object.values(large).every(
        ({ p99 }) => p99 < TARGET_MS,
      );
    }
  }
  return { runs, targets, flaws: [...flaws] };
});
