import { clamp } from "../../common/clamp.ts";

const LATE_MS = 250;
const LATE_FOR_MS = 2000;
const CALM_MS = 60;
const CALM_FOR_MS = 15_000;
/** The usual delay is the least of the last one or two such spans, so it follows a change of route. */
const SPAN_MS = 30_000;

export interface Connection {
  readonly saveData?: boolean;
  readonly effectiveType?: string;
}

/** Which share of the frames this page asks for. */
export class RateRequest {
  #div: number;
  #least = Infinity;
  #leastBefore = Infinity;
  #spanStart = 0;
  #trend = 0;
  #trendSince = 0;
  slowDrawing = false;

  constructor({ saveData, effectiveType }: Connection = {}) {
    this.#div = effectiveType?.endsWith("2g") ? 4 : saveData || effectiveType === "3g" ? 2 : 1;
  }

  get div(): number {
    return Math.max(this.#div, this.slowDrawing ? 2 : 1);
  }

  /** A new socket has its own usual delay. */
  forget(): void {
    this.#least = this.#leastBefore = Infinity;
    this.#trend = 0;
  }

  /** Something that the hub sent at `sent` on its clock arrived at `now` on ours. The clocks' offset cancels out. */
  observe(now: number, sent: number): void {
    if (now - this.#spanStart > SPAN_MS) {
      this.#leastBefore = this.#least;
      this.#least = Infinity;
      this.#spanStart = now;
    }
    const delay = now - sent;
    this.#least = Math.min(this.#least, delay);
    const extra = delay - Math.min(this.#least, this.#leastBefore);
    const trend = extra > LATE_MS ? 1 : extra < CALM_MS ? -1 : 0;
    if (trend === this.#trend) {
      if (now - this.#trendSince < (trend > 0 ? LATE_FOR_MS : CALM_FOR_MS)) return;
      this.#div = clamp(this.#div * 2 ** trend, 1, 4);
    }
    this.#trend = trend;
    this.#trendSince = now;
  }
}
