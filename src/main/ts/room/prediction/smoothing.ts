import { clamp } from "../../common/clamp.ts";
import { STEP_MS } from "../../common/frame-period.ts";
import type { Correction } from "../api.ts";
import type { World } from "../session/world.ts";
import type { Fields } from "../state/fields.ts";
import { type Offsets, offsetsOf, shift } from "./offsets.ts";
import type { Ahead, Scene } from "./scene.ts";

const CORRECTION_MS = 100;
/** Less is the rounding of a sum. */
const LEAST_CORRECTION = 1e-6;
/** Screen frames that are closer than this on average come faster than steps. */
const FAST_FRAME_MS = 15.2;

/**
 * Keeps what a page steps itself from jumping on its screen. A correction fades out, and a fast screen is shown the way
 * between the last two steps. Both are offsets that only drawing sees. Times are the room's.
 */
export class Smoothing {
  readonly #scene: Scene;
  readonly #world: World;
  readonly #fields: Fields;
  #error: Offsets;
  #correctedAt = 0;
  #lastStep: Offsets;
  #steppedAt = 0;
  #now = 0;
  #frameGap = STEP_MS;

  constructor(scene: Scene, world: World, fields: Fields) {
    this.#scene = scene;
    this.#world = world;
    this.#fields = fields;
  }

  /** The share of a step by which the screen is behind the last one. */
  get behind(): number {
    return this.#frameGap < FAST_FRAME_MS ? this.#left(this.#steppedAt, STEP_MS) : 0;
  }

  /** Undefined when that is no different from the truth. */
  get drawn(): Ahead | undefined {
    const [left, { behind }] = [this.#left(this.#correctedAt, CORRECTION_MS), this];
    if (!(this.#error && left) && !(this.#lastStep && behind)) return undefined;
    return shift(shift(this.#scene.ahead(), this.#error, left), this.#lastStep, behind);
  }

  beginFrame(now: number): void {
    this.#frameGap += (Math.min(now - this.#now, 1.5 * STEP_MS) - this.#frameGap) / 8;
    this.#now = now;
  }

  step(time: number, run: () => void): void {
    const world = this.#world;
    const before = this.#frameGap < FAST_FRAME_MS && this.#scene.ahead();
    const { snaps } = world;
    world.snaps = undefined;
    run();
    this.#steppedAt = time;
    this.#lastStep = before ? offsetsOf(before, this.#scene.ahead(), this.#fields, world.snaps) : undefined;
    world.snaps = world.predicted && snaps;
  }

  /** `replay` makes the prediction anew. Returns how that differs from the last one. */
  correct(replay: () => void): Correction[] {
    const world = this.#world;
    const corrections: Correction[] = [];
    const before = this.#scene.ahead();
    replay();
    const after = this.#scene.ahead();
    offsetsOf(before, after, this.#fields, undefined, (field, size) => {
      if (size > LEAST_CORRECTION) corrections.push({ field, size });
    });
    if (corrections.length) {
      const drawn = shift(before, this.#error, this.#left(this.#correctedAt, CORRECTION_MS));
      this.#error = offsetsOf(drawn, after, this.#fields, world.snaps);
      this.#correctedAt = this.#now;
    }
    world.snaps = undefined;
    return corrections;
  }

  #left(since: number, lasts: number): number {
    return clamp(1 - (this.#now - since) / lasts, 0, 1);
  }
}
