import type { Quality } from "../api.ts";

/** How well a page draws. `cap` is the most canvas pixels for each CSS pixel. */
export interface Level extends Pick<Quality, "tier" | "halfRate"> {
  readonly cap: number;
}

/** About a second of screen frames. Times are in milliseconds, and `cost` is that of all the drawn ones. */
export type Measured = readonly [time: number, frames: number, drawn: number, cost: number];

export const BEST: Level = { tier: "high", cap: 2, halfRate: false };
export const scaleOf = ({ cap }: Level): number => Math.min(devicePixelRatio, cap);

const WINDOW_MS = 1000;
/** A thirtieth of a second, less the jitter of screen frames. */
const HALF_RATE_GAP_MS = 29;

/** Draws as often as its level allows, and measures how that goes. `judge` may answer each measurement with another level. */
export class Pacer {
  fps = 60;
  level = BEST;
  #lastFrame: number | null = null;
  #lastDrawn = -Infinity;
  #window = { time: 0, frames: 0, drawn: 0, cost: 0 };

  constructor(private readonly judge: (measured: Measured) => Level | undefined) {}

  /** Nothing is being drawn, so the time until the next frame says nothing about the device. */
  pause(): void {
    this.#lastFrame = null;
  }

  /** One screen frame. `draw` returns how long it took, and is left out on every other frame at half rate, unless it is `needed`. */
  frame(time: number, draw: () => number, needed?: boolean): void {
    const seen = this.#window;
    seen.time += time - (this.#lastFrame ?? time);
    seen.frames++;
    this.#lastFrame = time;
    if (needed || !this.level.halfRate || time - this.#lastDrawn >= HALF_RATE_GAP_MS) {
      this.#lastDrawn = time;
      seen.cost += draw();
      seen.drawn++;
    }
    if (seen.time < WINDOW_MS) return;
    this.#window = { time: 0, frames: 0, drawn: 0, cost: 0 };
    this.fps = Math.round((seen.drawn * 1000) / seen.time);
    this.level = this.judge([seen.time, seen.frames, seen.drawn, seen.cost]) ?? this.level;
  }
}
