// What all light pages of one run share: a timer, the counts, and the end.
import { createHistogram } from "node:perf_hooks";

const WHEEL_MS = 8192;
const AT_ONCE = 16;

/** Collects milliseconds. */
export class Timings {
  #histogram = createHistogram();

  add(ms) {
    this.#histogram.record(Math.max(1, Math.round(ms * 1000)));
  }

  summary() {
    const all = this.#histogram;
    return { count: all.count, p50: all.percentile(50) / 1000, p99: all.percentile(99) / 1000, max: all.max / 1000 };
  }
}

export class Load {
  /** Whatever went wrong, with how often. */
  faults = new Map();
  sockets = new Set();
  /** For each millisecond, the tasks that are due in it. */
  #wheel = Array.from({ length: WHEEL_MS }, () => []);
  #doneUpTo = Math.floor(performance.now());
  #timer = setInterval(() => this.#turn(), 1);

  constructor() {
    this.resetCounts();
  }

  resetCounts() {
    this.counts = { writes: 0, frames: 0, bytes: 0, actions: 0, verdicts: 0 };
    this.lateness = new Timings();
  }

  fault(what) {
    this.faults.set(what, (this.faults.get(what) ?? 0) + 1);
  }

  /** Calls `run(dueAt)` every `ms`, to the next whole millisecond, on a phase of its own, until it returns false. */
  every(ms, run) {
    const first = Math.ceil(performance.now()) + 1 + Math.floor(Math.random() * ms);
    this.#wheel[first % WHEEL_MS].push({ ms, run, due: first });
  }

  close() {
    clearInterval(this.#timer);
    for (const socket of this.sockets) socket.cut();
  }

  /** Stops at the time when it began, so that sockets are read even when it cannot keep up. */
  #turn() {
    const until = Math.min(performance.now(), this.#doneUpTo + 50);
    while (this.#doneUpTo + 1 <= until) {
      const due = ++this.#doneUpTo;
      const tasks = this.#wheel[due % WHEEL_MS].splice(0);
      if (tasks.length) this.lateness.add(performance.now() - due);
      for (const task of tasks) {
        if (Math.ceil(task.due) === due) {
          if (task.run(task.due) === false) continue;
          task.due += task.ms;
        }
        this.#wheel[Math.ceil(task.due) % WHEEL_MS].push(task);
      }
    }
  }
}

/** Awaits `make(index)` `count` times, a few at once. */
export async function openMany(count, make) {
  let next = 0;
  const lane = async () => {
    while (next < count) await make(next++);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}
