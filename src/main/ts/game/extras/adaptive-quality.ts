import { clamp } from "../../common/clamp.ts";
import { BEST, type Level, type Measured, scaleOf } from "../screen/pacer.ts";

const LEVELS: readonly Level[] = [
  BEST,
  { tier: "medium", cap: 1.5, halfRate: false },
  { tier: "medium", cap: 1, halfRate: false },
  { tier: "low", cap: 0.75, halfRate: false },
  { tier: "low", cap: 0.75, halfRate: true },
];

/** All times here are in milliseconds. */
const DOWN_AFTER = 3000;
const UP_AFTER = 15000;
const FULL_FPS = 60;
const SLOW_FPS = 45;
/** Steps are judged once they have cut the work to this share, and have helped if the frames rose by that factor. */
const TELLING_CUT = 0.7;
const HELPED = 1.1;
/** A screen's fixed rate can hide what one step gains. So this long after one was undone, two are tried at once. */
const BOLDER_AFTER = 60_000;

/** Picks the drawing quality that this device can keep up. */
export class AdaptiveQuality {
  /** Too slow to use every frame that the hub sends. */
  starved = false;
  #index = 0;
  /** How long each reason for a change has held. */
  #held = { slow: 0, fast: 0, contrary: 0 };
  /** The most screen frames a second that the device gives, as far as is known. A phone that saves power gives 30. */
  #topFps = FULL_FPS;
  /** How things stood before steps that were taken for want of frames alone. */
  #trial: { readonly index: number; readonly fps: number; readonly work: number } | undefined;
  /** How many steps the next trial takes, and how long until it is due if it is the bolder one. */
  #stride = 1;
  #bolderIn = Infinity;

  constructor(private readonly automatic: boolean) {}

  get level(): Level {
    return LEVELS[this.#index] ?? BEST;
  }

  judge([time, frames, drawn, wholeCost]: Measured): void {
    // Steps go by screen frames: at half rate the drawn ones could never earn a step back up.
    const screenFps = (frames * 1000) / time;
    const fps = Math.round((drawn * 1000) / time);
    const cost = wholeCost / (drawn || 1);
    const held = this.#held;
    const isCostly = cost > 12;
    this.#awaitBolderTrial(time, screenFps);
    this.#topFps = clamp(screenFps, this.#topFps, FULL_FPS);
    const asIfFull = (screenFps * FULL_FPS) / this.#topFps;
    held.slow = asIfFull < SLOW_FPS || isCostly ? held.slow + time : 0;
    held.fast = asIfFull >= 55 && cost < 5 ? held.fast + time : 0;
    held.contrary = (this.starved ? fps >= 25 : fps < 20) ? held.contrary + time : 0;
    if (held.contrary >= DOWN_AFTER) {
      this.starved = !this.starved;
      held.contrary = 0;
    }
    if (isCostly || screenFps > (this.#trial?.fps ?? 0) * HELPED) this.#trial = undefined;
    if (!this.automatic || (held.slow < DOWN_AFTER && held.fast < UP_AFTER)) return;
    const index = held.slow ? this.#stepDown(screenFps, isCostly) : this.#index - 1;
    this.#index = clamp(index, 0, LEVELS.length - 1);
    held.slow = held.fast = 0;
  }

  /** Once it is due, a device that is still slow is taken to be capable of the full rate again. */
  #awaitBolderTrial(time: number, screenFps: number): void {
    this.#bolderIn -= time;
    if (this.#bolderIn > 0) return;
    this.#bolderIn = Infinity;
    if (screenFps >= SLOW_FPS) return;
    this.#topFps = FULL_FPS;
    this.#stride = 2;
  }

  /** Gives the next level, or the one before the steps that did not help. */
  #stepDown(fps: number, isCostly: boolean): number {
    const trial = this.#trial;
    const work = scaleOf(this.level) ** 2 / (this.level.halfRate ? 2 : 1);
    if (trial && work < trial.work * TELLING_CUT) {
      this.#trial = undefined;
      this.#topFps = fps;
      if (this.#index - trial.index < 2) this.#bolderIn = BOLDER_AFTER;
      return trial.index;
    }
    if (!isCostly) this.#trial ??= { index: this.#index, fps, work };
    const stride = this.#stride;
    this.#stride = 1;
    return this.#index + stride;
  }
}
