import { clamp } from "../../common/clamp.ts";

const MAX_READINGS = 8;
const MAX_AGE_MS = 60_000;
const SLEW_MS = 1000;

interface Reading {
  readonly at: number;
  readonly rtt: number;
  readonly offset: number;
}

/** The room's clock, estimated from pings. Arguments are the page's own monotonic time. */
export class Clock {
  #readings: Reading[] = [];
  #from = 0;
  #to: number | undefined;
  #since = 0;
  #latest = 0;
  /** The median round trip of the kept pings, in whole milliseconds; 0 before the first. */
  rtt = 0;

  /** Earlier pings no longer count. The clock runs on as it was until the next one. */
  forget(): void {
    this.#readings = [];
  }

  measure(sentAt: number, at: number, roomTime: number): void {
    const rtt = at - sentAt;
    const offset = roomTime + rtt / 2 - at;
    // A reading is off by half its round trip at most. Two that disagree by more saw different clocks.
    const holds = (old: Reading) =>
      at - old.at <= MAX_AGE_MS && Math.abs(old.offset - offset) <= (old.rtt + rtt) / 2 + 5;
    this.#readings = [...this.#readings.filter(holds), { at, rtt, offset }].slice(-MAX_READINGS);
    const fastest = [...this.#readings].sort((a, b) => a.rtt - b.rtt);
    this.rtt = Math.ceil((fastest[(fastest.length - 1) >> 1] as Reading).rtt) || 1;
    const best = (fastest[0] as Reading).offset;
    if (best === this.#to) return;
    this.#from = this.#to === undefined ? best : this.#offset(at, this.#to);
    this.#to = best;
    this.#since = at;
  }

  #offset(at: number, to: number): number {
    return this.#from + (to - this.#from) * clamp((at - this.#since) / SLEW_MS, 0, 1);
  }

  /** A clock that is far ahead stands still until the room's has caught up. */
  now(at: number): number {
    if (this.#to !== undefined) this.#latest = Math.max(this.#latest, at + this.#offset(at, this.#to));
    return this.#latest;
  }
}
