import { clamp } from "../../common/clamp.ts";

const UPDATES = 40;
const FAST = 0.02;
const SLOW = 0.04;
/** The measured delay wobbles. Chasing every wobble would show as uneven speed. Too early is in frame periods. */
const TOO_EARLY = 0.4;
/** A game that pays for a high rate wants its delay short, so there less is let pass. */
const tooLateMs = (frameMs: number) => Math.min(frameMs - 10, 40);
/** After this long without motion nobody can see the clock being set. */
const STILL_MS = 1000;

/** The moment in the past at which others are drawn. `local` is the page's own time, `now` the room's. */
export class RenderClock {
  readonly #delays: number[] = [];
  #measured = 0;
  #updatedAt = -Infinity;
  #local = 0;
  #time = -Infinity;
  #correcting = false;
  readonly #frameMs: number;
  /** Milliseconds between the frames that this page gets: the frame period, or a multiple for a slow reader. */
  gap: number;

  constructor(frameMs: number) {
    this.#frameMs = this.gap = frameMs;
  }

  get delay(): number {
    return Math.min(this.#measured + 2 * this.gap, this.gap > this.#frameMs ? 800 : 500);
  }

  seesMotion(local: number): boolean {
    return local - this.#updatedAt <= STILL_MS;
  }

  /** A frame has brought motion that was sampled at `sampled`. */
  observe(local: number, now: number, sampled: number): void {
    const delays = this.#delays;
    if (delays.push(clamp(now - sampled, 0, 800)) > UPDATES) delays.shift();
    const mean = delays.reduce((sum, delay) => sum + delay) / delays.length;
    const variance = delays.reduce((sum, delay) => sum + (delay - mean) ** 2, 0) / delays.length;
    this.#measured = mean + 2 * Math.sqrt(variance);
    if (!this.seesMotion(local)) this.#time = -Infinity;
    this.#updatedAt = local;
    this.time(local, now);
  }

  time(local: number, now: number): number {
    const passed = local - this.#local;
    const wanted = now - this.delay;
    const behind = wanted - (this.#time + passed);
    this.#local = local;
    if (behind > tooLateMs(this.#frameMs) || behind < -TOO_EARLY * this.#frameMs) this.#correcting = true;
    const step = this.#correcting ? clamp(behind, -SLOW * passed, FAST * passed) : 0;
    const lost = Math.abs(behind) > STILL_MS;
    if (lost || step === behind) this.#correcting = false;
    this.#time = lost ? wanted : this.#time + passed + step;
    return this.#time;
  }
}
