import { Worker } from "node:worker_threads";

/** Places in the memory that both threads share. `busy` is 1 during a request. */
const AT = { residentKb: 0, limitKb: 1, busy: 2 };

/** A second thread, for what the first cannot see while a game's code holds it. */
export interface Guard {
  readonly residentKb: number;
  /** Past this much resident memory the process ends. */
  limitKb: number;
  /** It looks often only while this is true. */
  busy: boolean;
}

/** Runs in that thread, from its source, so it can use nothing else of this file. */
function watch(load: NodeJS.Require, hub: number, at: typeof AT): void {
  const figures: Int32Array = load("node:worker_threads").workerData;
  for (;;) {
    const resident = Math.round(process.memoryUsage.rss() / 1024);
    Atomics.store(figures, at.residentKb, resident);
    const isTooLarge = resident > Atomics.load(figures, at.limitKb);
    try {
      // The hub looks for these words, which V8 has too when its heap is full.
      if (isTooLarge) load("node:fs").writeSync(2, "out of memory\n");
    } finally {
      // A hub that was killed cannot stop an endless loop.
      if (isTooLarge || process.ppid !== hub) process.kill(process.pid, "SIGKILL");
    }
    Atomics.wait(figures, at.busy, 0, 1000);
    Atomics.wait(figures, at.residentKb, resident, 50);
  }
}

export function startGuard(): Guard {
  const figures = new Int32Array(new SharedArrayBuffer(4 * Object.keys(AT).length));
  figures[AT.limitKb] = 2 ** 31 - 1;
  figures[AT.residentKb] = process.memoryUsage.rss() / 1024;
  // With streams of its own it leaves the process's output as it is: blocking.
  const options = { eval: true, workerData: figures, stdout: true, stderr: true };
  new Worker(`(${watch})(require, ${process.ppid}, ${JSON.stringify(AT)})`, options).unref();
  return {
    get residentKb() {
      return Atomics.load(figures, AT.residentKb);
    },
    set limitKb(limit: number) {
      Atomics.store(figures, AT.limitKb, limit);
    },
    set busy(busy: boolean) {
      Atomics.store(figures, AT.busy, +busy);
      if (busy) Atomics.notify(figures, AT.busy);
    },
  };
}
