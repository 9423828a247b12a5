import { clamp } from "../../common/clamp.ts";
import type { Quality } from "../api.ts";

const LEVELS = [
  { tier: "high", cap: 2, halfRate: false },
  { tier: "medium", cap: 1.5, halfRate: false },
  { tier: "medium", cap: 1, halfRate: false },
  { tier: "low", cap: 0.75, halfRate: false },
  { tier: "low", cap: 0.75, halfRate: true },
] as const satisfies readonly (Partial<Quality> & { cap: number })[];

/** All times here are in milliseconds. */
const WINDOW = 1000;
const DOWN_AFTER = 3000;
const UP_AFTER = 15000;
/** A thirtieth of a second, less the jitter of screen frames. */
const HALF_RATE_GAP = 29;
const FULL_FPS = 60;
/** Steps are judged once they have cut the work to this share, and have helped if the frames rose by that factor. */
const TELLING_CUT = 0.7;
const HELPED = 1.1;

/** Watches how fast this device draws, and picks the drawing quality that it can keep up. */
export class AdaptiveQuality {
  fps = 60;
  /** Too slow to use every frame that the hub sends. */
  starved = false;
  #index = 0;
  #lastFrame: number | null = null;
  #lastDrawn = -Infinity;
  #window = { time: 0, frames: 0, drawn: 0, cost: 0 };
  /** How long each reason for a change has held. */
  #held = { slow: 0, fast: 0, contrary: 0 };
  /** The most screen frames a second that the device gives, as far as is known. A phone that saves power gives 30. */
  #topFps = FULL_FPS;
  /** How things stood before steps that were taken for want of frames alone. */
  #trial: { readonly index: number; readonly fps: number; readonly work: number } | undefined;

  constructor(private readonly automatic: boolean) {}

  get level() {
    return LEVELS[this.#index] ?? LEVELS[0];
  }

  /** Canvas pixels for each CSS pixel. */
  get scale(): number {
    return Math.min(devicePixelRatio, this.level.cap);
  }

  /** Nothing is being drawn, so the time until the next frame says nothing about the device. */
  pause(): void {
    this.#lastFrame = null;
  }

  /** One screen frame. `draw` returns how long it took, and is left out on every other frame at half rate, unless it is `needed`. */
  frame(time: number, draw: () => number, needed = false): void {
    const seen = this.#window;
    seen.time += time - (this.#lastFrame ?? time);
    seen.frames++;
    this.#lastFrame = time;
    if (needed || !this.level.halfRate || time - this.#lastDrawn >= HALF_RATE_GAP) {
      this.#lastDrawn = time;
      seen.cost += draw();
      seen.drawn++;
    }
    if (seen.time < WINDOW) return;
    this.#window = { time: 0, frames: 0, drawn: 0, cost: 0 };
    this.fps = Math.round((seen.drawn * 1000) / seen.time);
    // Judged by screen frames: at half rate the drawn ones could never earn a step back up.
    this.#judge(seen.time, (seen.frames * 1000) / seen.time, seen.cost / (seen.drawn || 1));
  }

  #judge(time: number, screenFps: number, cost: number): void {
    const held = this.#held;
    const isCostly = cost > 12;
    this.#topFps = clamp(screenFps, this.#topFps, FULL_FPS);
    const asIfFull = (screenFps * FULL_FPS) / this.#topFps;
    held.slow = asIfFull < 45 || isCostly ? held.slow + time : 0;
    held.fast = asIfFull >= 55 && cost < 5 ? held.fast + time : 0;
    held.contrary = (this.starved ? this.fps >= 25 : this.fps < 20) ? held.contrary + time : 0;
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

  /** Gives the next level, or the one before the steps that did not help. */
  #stepDown(fps: number, isCostly: boolean): number {
    const trial = this.#trial;
    const work = this.scale ** 2 / (this.level.halfRate ? 2 : 1);
    if (trial && work < trial.work * TELLING_CUT) {
      this.#trial = undefined;
      this.#topFps = fps;
      return trial.index;
    }
    if (!isCostly) this.#trial ??= { index: this.#index, fps, work };
    return this.#index + 1;
  }
}
