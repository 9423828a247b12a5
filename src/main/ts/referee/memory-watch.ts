import { getHeapStatistics } from "node:v8";
import type { Guard } from "./guard.ts";

const MB = 2 ** 20;
/** What a process's rooms may hold together, beyond their own allowances. */
const SHARED_BYTES = 256 * MB;
/** A room's allowance, beyond what its script took to load. */
const ROOM_BYTES = 2 * MB;
/** Covers Node.js itself and garbage that has yet to be collected. No one request may add more, either. */
const RESIDENT_SLACK_BYTES = 384 * MB;

/** Objects, typed arrays and WebAssembly's memory. */
function inUse(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/**
 * Finds the room whose memory runs away over many turns. Rooms share one heap, so this goes by what each turn leaves
 * behind. The guard catches one that runs away within a turn.
 */
export class MemoryWatch {
  readonly #guard: Guard;
  readonly #allowances = new Map<number, number>();
  /** What each room has added since the process came near its limit. */
  readonly #growth = new Map<number, number>();
  #limit = SHARED_BYTES;
  #last = inUse();

  constructor(guard: Guard) {
    this.#guard = guard;
  }

  /** Call it before each request. */
  arm(): void {
    this.#guard.limitKb = Math.min(this.#limit / 1024, this.#guard.residentKb) + RESIDENT_SLACK_BYTES / 1024;
  }

  opened(run: number): void {
    const allowance = ROOM_BYTES + Math.max(0, inUse() - this.#last);
    this.#allowances.set(run, allowance);
    this.#last = inUse();
    this.#limit += allowance;
  }

  closed(run: number): void {
    const allowance = this.#allowances.get(run) ?? 0;
    this.#allowances.delete(run);
    this.#growth.delete(run);
    // What it held must be gone before its allowance is.
    if (this.#last > this.#limit - allowance - SHARED_BYTES / 2) this.#last = collect("major");
    this.#limit -= allowance;
  }

  /** Call it after each request. Gives the room that has to end, or 0. */
  weigh(run: number): number {
    const growth = this.#growth;
    const near = this.#limit - SHARED_BYTES / 2;
    const before = this.#last;
    this.#last = inUse();
    if (this.#last < near) {
      growth.clear();
      return 0;
    }
    // Collecting first keeps a room that only makes garbage from looking like one that keeps it.
    this.#last = collect(growth.size ? "minor" : "major");
    if (this.#allowances.has(run)) growth.set(run, (growth.get(run) ?? 0) + Math.max(0, this.#last - before));
    if (this.#last < this.#limit) return 0;
    this.#last = collect("major");
    if (this.#last < (near + this.#limit) / 2) return 0;
    return [...growth].sort(([, one], [, other]) => other - one)[0]?.[0] ?? 0;
  }
}

/** Gives what is in use afterwards. */
function collect(type: "major" | "minor"): number {
  if (type === "minor") gc?.({ type });
  else gc?.();
  return inUse();
}
