import { KEPT_INPUTS } from "../state/limits.ts";
import type { Pawn } from "../state/pawns.ts";
import type { Input } from "../wire/messages.ts";

/** How far two pages' clocks may differ. */
const LEAD_STEPS = 2;
/** More than any jitter makes wait. */
const LONG_QUEUE = 15;
/** Inputs that have been to spare for this many steps are only delay. */
const CALM_STEPS = 90;

/** An input with the step of the clock that it uses up. */
export type Timed = Input & { readonly at: number };

/** No step of the clock is used twice, which is what holds every page to the same speed. */
export const timed = (input: Input, lastAt = 0, earliest = 0): Timed => ({
  ...input,
  at: Math.max(input.number, lastAt + 1, earliest),
});

/**
 * One player's inputs that the rules have yet to apply. They get one in each step, so the queue grows to cover the link's
 * jitter. It shrinks when a step of the clock is passed over, which makes the page wait one. In a long queue two equal
 * inputs share a step instead.
 */
export class InputQueue {
  /** One input is to wait in the queue. A link whose jitter has needed that gets it too. */
  keepsSpare = false;
  readonly #inputs: Input[] = [];
  #last = 0;
  #calm = 0;
  #hasShrunk = false;
  #wasEmpty = true;

  /** The next few. */
  get waiting(): Input[] {
    return this.#inputs.slice(0, LONG_QUEUE);
  }

  add(input: Input): void {
    if (input.number <= this.#last || this.#inputs.length >= KEPT_INPUTS) return;
    this.#last = input.number;
    this.#inputs.push(input);
  }

  /** Those for one step. The clock has steps from `earliest` to `now` to give; `doubles`: two may go. */
  take({ ack = 0, at }: Pawn, earliest: number, now: number, doubles: boolean): Timed[] {
    const inputs = this.#inputs;
    while (inputs[0] && inputs[0].number <= ack) inputs.shift();
    const first = inputs[0] && timed(inputs[0], at, earliest);
    const buildsSpare = this.#wasEmpty && this.keepsSpare && !ack;
    this.#wasEmpty = !first;
    this.keepsSpare ||= this.#hasShrunk && !first;
    this.#calm = inputs.length > 1 + +this.keepsSpare ? this.#calm + 1 : 0;
    if (!first || first.at > now + LEAD_STEPS || buildsSpare) return [];
    inputs.shift();
    const isLong = inputs.length > LONG_QUEUE;
    const second = inputs[0] && timed(inputs[0], first.at);
    if (second && isLong && doubles && second.at <= now && second.values.every((v, i) => v === first.values[i])) {
      inputs.shift();
      return [first, second];
    }
    const shrinks = isLong ? this.#calm % 2 : this.#calm > CALM_STEPS && !(this.#calm % 12);
    this.#hasShrunk ||= !!shrinks;
    return [shrinks && first.at < now ? { ...first, at: first.at + 1 } : first];
  }
}
