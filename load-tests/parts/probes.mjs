// A few rooms of real SDK clients, on a thread of their own so that the light pages' work does not delay them.
import { once } from "node:events";
import { parentPort, workerData } from "node:worker_threads";
import { THING_KEYS } from "../../tools/harness/standard-room.mjs";
import { Timings } from "./load.mjs";
import { STEP_MS, writeAt } from "./tape.mjs";

/** A little off the server's tick, so that every writer meets every phase of it within five seconds. */
const WRITE_EVERY_MS = STEP_MS + 0.5;
/** Covers float32 and thousandths; a step is a hundred times as long. */
const TOLERANCE = 0.002;
const STALE_MS = 2000;

const { contender, urls, rooms, actEveryMs, refereed } = workerData;
const faults = new Set();
const readings = [];
const fresh = () => Object.fromEntries(["delay", "gap", "verdict", "lateness"].map((name) => [name, new Timings()]));
let timings = fresh();

const playerNumbers = (player) => [player?.x, player?.y, player?.angle];
const thingNumbers = (thing) => THING_KEYS.flatMap((key) => [thing(key)?.x, thing(key)?.y]);

function every(ms, run) {
  let due = performance.now() + Math.random() * ms;
  const step = () => {
    timings.lateness.add(performance.now() - due);
    run();
    due = Math.max(due + ms, performance.now());
    setTimeout(step, Math.ceil(due - performance.now()));
  };
  setTimeout(step, Math.ceil(due - performance.now()));
}

/**
 * What one reader has seen of one writer's log. Whatever it reads must be in the log, in order.
 * A write that was merged away has arrived when a later one has, so skipping writes earns nothing.
 */
function follow(log, read) {
  let seen = -1;
  const isStale = () => seen < 0 || performance.now() - log[seen].at > STALE_MS;
  readings.push(isStale);
  return (now) => {
    const numbers = read();
    const matches = (write) => write.numbers.every((number, i) => Math.abs(number - numbers[i]) <= TOLERANCE);
    let index = Math.max(seen, 0);
    while (index < log.length && !matches(log[index])) index++;
    if (index < log.length) while (seen < index) timings.delay.add(now - log[++seen].at);
    else if (seen >= 0) faults.add("a probe read state that nobody wrote");
  };
}

/** Nobody logs what a server writes, but every thing must be on the ellipse, and keep moving. */
function followServer(read) {
  let [last, movedAt] = [[], -Infinity];
  readings.push(() => performance.now() - movedAt > STALE_MS);
  return (now) => {
    const numbers = read();
    const isOff = (x, i) =>
      i % 2 === 0 && Math.abs(Math.hypot((x - 400) / 300, (numbers[i + 1] - 300) / 200) - 1) > TOLERANCE;
    if (numbers.some(isOff)) faults.add("a probe read a thing that is off its course");
    if (numbers.every((number, i) => number !== last[i])) movedAt = now;
    last = numbers;
  };
}

async function act(page) {
  const at = performance.now();
  if (!(await page.act()).ok) faults.add("a probe's action was refused");
  timings.verdict.add(performance.now() - at);
}

function play(pages) {
  const playerLogs = pages.map(() => []);
  const thingLog = [];
  for (const [seat, page] of pages.entries()) {
    every(WRITE_EVERY_MS, () => {
      const at = performance.now();
      const write = writeAt(at / 1000, seat, refereed);
      playerLogs[seat].push({ at, numbers: playerNumbers(write.player) });
      if (write.things) thingLog.push({ at, numbers: thingNumbers((key) => write.things[key]) });
      page.write(write);
    });
    if (actEveryMs) every(actEveryMs + 1, () => act(page));

    const followers = playerLogs.flatMap((log, other) =>
      other === seat ? [] : follow(log, () => playerNumbers(page.player(other))),
    );
    if (refereed) followers.push(followServer(() => thingNumbers(page.thing)));
    else if (seat > 0) followers.push(follow(thingLog, () => thingNumbers(page.thing)));
    let lastFrame;
    page.onFrame(() => {
      const now = performance.now();
      if (lastFrame) timings.gap.add(now - lastFrame);
      lastFrame = now;
      for (const look of followers) look(now);
    });
  }
}

const { probeRoom } = await import(contender);
for (let index = 0; index < rooms; index++) play(await probeRoom(urls, index, (what) => faults.add(what)));

// Each message is answered with all that was measured since the one before.
parentPort.postMessage("ready");
for (;;) {
  await once(parentPort, "message");
  const stale = readings.some((isStale) => isStale()) ? ["a probe's state was more than 2 s old"] : [];
  const summaries = Object.entries(timings).map(([name, collected]) => [name, collected.summary()]);
  parentPort.postMessage({ ...Object.fromEntries(summaries), faults: [...faults, ...stale] });
  timings = fresh();
}
