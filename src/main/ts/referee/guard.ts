import { Worker } from "node:worker_threads";

const [RESIDENT_KB, LIMIT_KB] = [0, 1];

/** A second thread, for what the first cannot see while a game's code holds it. */
export interface Guard {
  readonly residentKb: number;
  /** Past this much resident memory the process ends. */
  limitKb: number;
}

/** Runs in that thread, from its source, so it can use nothing else of this file. */
function watch(load: NodeJS.Require, hub: number, residentAt: number, limitAt: number): void {
  const figures: Int32Array = load("node:worker_threads").workerData;
  for (;;) {
    const resident = Math.round(process.memoryUsage.rss() / 1024);
    Atomics.store(figures, residentAt, resident);
    const isTooLarge = resident > Atomics.load(figures, limitAt);
    try {
      // The hub looks for these words, which V8 has too when its heap is full.
      if (isTooLarge) load("node:fs").writeSync(2, "out of memory\n");
    } finally {
      // A hub that was killed cannot stop an endless loop.
      if (isTooLarge || process.ppid !== hub) process.kill(process.pid, "SIGKILL");
    }
    Atomics.wait(figures, residentAt, resident, 50);
  }
}

export function startGuard(): Guard {
  const figures = new Int32Array(new SharedArrayBuffer(8));
  figures[LIMIT_KB] = 2 ** 31 - 1;
  figures[RESIDENT_KB] = process.memoryUsage.rss() / 1024;
  // With streams of its own it leaves the process's output as it is: blocking.
  const options = { eval: true, workerData: figures, stdout: true, stderr: true };
  new Worker(`(${watch})(require, ${process.ppid}, ${RESIDENT_KB}, ${LIMIT_KB})`, options).unref();
  return {
    get residentKb() {
      return Atomics.load(figures, RESIDENT_KB);
    },
    set limitKb(limit: number) {
      Atomics.store(figures, LIMIT_KB, limit);
    },
  };
}
