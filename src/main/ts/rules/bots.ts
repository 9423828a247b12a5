import { isBot } from "../common/bots.ts";
import type { CallbackRunner } from "./callbacks.ts";
import type { RulesRoom } from "./contract.ts";
import { STEP } from "./fixed-steps.ts";

/** Calls `bot` for each bot that plays, where the rules run. A bot keeps its `b` until the match ends or the rules move. */
export class Bots {
  readonly #callbacks: CallbackRunner;
  readonly #gOf: (room: RulesRoom) => object;
  #term = 0;
  #known = new Map<string, object>();

  constructor(callbacks: CallbackRunner, gOf: (room: RulesRoom) => object) {
    this.#callbacks = callbacks;
    this.#gOf = gOf;
  }

  step(room: RulesRoom): void {
    const { options } = this.#callbacks;
    if (!options.bot) return;
    const known = this.#term === room.loop.term ? this.#known : undefined;
    this.#term = room.loop.term;
    this.#known = new Map();
    for (const { id, seat } of room.players) {
      if (!isBot(id)) continue;
      const b = known?.get(id) ?? this.#gOf(room.loop.asBot(id));
      this.#known.set(id, b);
      if (room.loop.ended || (room.seats.length && seat === null)) continue;
      this.#callbacks.guard("bot", "bot", () => options.bot?.(b as never, STEP));
    }
  }
}
