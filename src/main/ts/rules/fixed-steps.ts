export const STEP = 1 / 60;
export const MAX_CATCH_UP = 0.1;
/** A screen frame that comes this little late is jitter, and gets no extra step for it. */
const JITTER = 0.004;

/** Cuts the shared clock into fixed steps. */
export class FixedSteps {
  #last = 0;

  /** Nothing before `now` is to be stepped. */
  skipTo(now: number): void {
    this.#last = now;
  }

  /** The times of the steps to run on a screen frame at `now`. */
  due(now: number, catchUp = MAX_CATCH_UP): number[] {
    const from = Math.max(this.#last, now - catchUp - JITTER);
    const elapsed = now - from;
    const count = Math.max(Math.floor((elapsed - JITTER) / STEP + 1e-6), elapsed >= STEP ? 1 : 0);
    this.#last = from + count * STEP;
    const times: number[] = [];
    while (times.length < count) times.push(from + (times.length + 1) * STEP);
    return times;
  }
}
