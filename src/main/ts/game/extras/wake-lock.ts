import { listen } from "../screen/lifetime.ts";

/** A frame or a low battery refuses every time, and the console notes each. */
const MAX_REFUSALS = 3;

/** Keeps the screen on while its function was last told so: a phone dims under a player who only watches or waits. */
export function keepAwake(lifetime: AbortSignal): (wanted: boolean) => void {
  let isWanted = false;
  let refusals = 0;
  let lock: Promise<WakeLockSentinel | undefined> | undefined;

  function take(): void {
    if (!isWanted || lock || refusals >= MAX_REFUSALS) return;
    const asked = navigator.wakeLock?.request("screen").catch(() => {
      refusals++;
      if (lock === asked) lock = undefined;
      return undefined;
    });
    lock = asked;
  }

  function want(wanted: boolean): void {
    // A browser takes the lock from a hidden page.
    const now = wanted && !document.hidden && !lifetime.aborted;
    if (now === isWanted) return;
    isWanted = now;
    refusals = 0;
    lock?.then((sentinel) => sentinel?.release());
    lock = undefined;
    take();
  }

  // Safari gives the first only within a gesture.
  for (const type of ["pointerup", "keydown"] as const) listen(type, take);
  lifetime.addEventListener("abort", () => want(false));
  return want;
}
