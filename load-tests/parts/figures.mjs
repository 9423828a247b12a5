import { setTimeout as sleep } from "node:timers/promises";

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The value that this share of them does not pass; 0 where there are none. */
export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(share * values.length))] ?? 0;

export const rounded = (value, digits = 1) => Number(value.toFixed(digits));

export const summary = (times) => ({ p50: rounded(quantile(times, 0.5)), p99: rounded(quantile(times, 0.99)) });

/** The summary of `count` runs of `work(turn)`, in milliseconds, after as many to warm up, whose turns are negative. */
export async function timesOf(work, count, pauseMs = 0) {
  const times = [];
  for (let turn = -count; turn < count; turn++) {
    const began = performance.now();
    await work(turn);
    if (turn < 0) continue;
    times.push(performance.now() - began);
    if (pauseMs) await sleep(pauseMs);
  }
  return summary(times);
}

/** How often a second `work(caller)` gets done, when each of `callers` does it again and again. */
export async function rateOf(callers, work, seconds) {
  const began = performance.now();
  let done = 0;
  const repeat = async (caller) => {
    for (; performance.now() < began + 1000 * seconds; done++) await work(caller);
  };
  await Promise.all(callers.map(repeat));
  return Math.round((1000 * done) / (performance.now() - began));
}
