import { STEP_MS } from "../common/frame-period.ts";
import { NO_PAGE } from "../referee/reports.ts";

/** A hair more than a step, so that rounding never leaves one out. */
const TICK_MS = STEP_MS + 1e-6;
/** To the SDK a clock that reads 0 has yet to be set. */
const FIRST_TICK = 60;
const DATE_AT_ZERO = Date.UTC(2030, 0, 1);
/** An error from deep inside `set` must still show the game's line. */
const STACK_FRAMES = 50;
const NO_PAGE_HINT = ". A test has no page: keep the rules in a file that needs none, and play that.";

/** Mulberry32. */
function seeded(seed: number): () => number {
  let state = seed | 0;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Returns what puts the old value back. */
function swap(owner: object, key: string, value: unknown): () => void {
  const before = Object.getOwnPropertyDescriptor(owner, key);
  Object.defineProperty(owner, key, { value, configurable: true, writable: true });
  return () => void (before ? Object.defineProperty(owner, key, before) : Reflect.deleteProperty(owner, key));
}

/** Two at once would draw each other's random numbers. */
let isAwaiting = false;

/** One room's clock, chance and errors. They are the process's only while a call into the game lasts. */
export class Sandbox {
  #ticks = FIRST_TICK;
  #isOpen = false;
  readonly #errors: unknown[] = [];
  readonly #random: () => number;
  readonly #Date = this.#dateFrom(Date);

  constructor(seed: number) {
    this.#random = seeded(seed);
  }

  /** In milliseconds. */
  get now(): number {
    return this.#ticks * TICK_MS;
  }

  tick(): void {
    this.#ticks++;
  }

  /** A file's own globals follow this room's for good. */
  furnish(realm: Pick<typeof globalThis, "Math" | "Date">): void {
    realm.Math.random = this.#random;
    realm.Date = this.#dateFrom(realm.Date);
  }

  /** The game has thrown it. The engine plays on as a hub would, and then the test's call throws it. */
  fail(error: unknown): void {
    const { message, stack } = Object(error) as Error;
    if (NO_PAGE.test(message) && !message.endsWith(NO_PAGE_HINT)) {
      Object.assign(error as Error, {
        message: message + NO_PAGE_HINT,
        stack: stack?.replace(message, `$&${NO_PAGE_HINT}`),
      });
    }
    // A promise of the game's has failed after that call, so only its rejection can fail the test.
    if (!this.#isOpen) throw error;
    this.#errors.push(error);
  }

  get hasFailed(): boolean {
    return this.#errors.length > 0;
  }

  run<T>(work: () => T): T {
    const close = this.#open();
    try {
      return work();
    } catch (error) {
      this.fail(error);
      throw error;
    } finally {
      close();
    }
  }

  /** `work` may wait only for other promises, or foreign code would run meanwhile. */
  async runAsync(work: () => Promise<void>): Promise<void> {
    if (isAwaiting) throw new Error("Await one stepAsync before the next begins.");
    isAwaiting = true;
    const close = this.#open();
    try {
      await work();
    } finally {
      isAwaiting = false;
      close();
    }
  }

  /** Returns what closes it, and throws the game's first error. */
  #open(): () => void {
    if (this.#isOpen) throw new Error("The game is in the middle of another call. Has a stepAsync not been awaited?");
    this.#isOpen = true;
    const swapped = [
      swap(Math, "random", this.#random),
      swap(performance, "now", () => this.now),
      swap(crypto, "getRandomValues", (array: ArrayBufferView) => this.#fill(array)),
      swap(globalThis, "Date", this.#Date),
      swap(globalThis, "reportError", (error: unknown) => this.fail(error)),
      swap(Error, "stackTraceLimit", STACK_FRAMES),
    ];
    return () => {
      for (const restore of swapped) restore();
      this.#isOpen = false;
      if (this.hasFailed) throw this.#errors.splice(0)[0];
    };
  }

  #fill(array: ArrayBufferView): ArrayBufferView {
    const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
    for (const index of bytes.keys()) bytes[index] = this.#random() * 256;
    return array;
  }

  #dateFrom(real: DateConstructor): DateConstructor {
    const now = () => Math.floor(DATE_AT_ZERO + this.now);
    return new Proxy(real, {
      apply: () => `${new real(now())}`,
      construct: (_, given, made) => Reflect.construct(real, given.length ? given : [now()], made),
      get: (_, key) => (key === "now" ? now : Reflect.get(real, key)),
    });
  }
}
