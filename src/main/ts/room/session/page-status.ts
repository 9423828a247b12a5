import type { Link } from "../link/link.ts";
import { type Connection, RateRequest } from "../link/rate-request.ts";
import type { Join, Presence } from "../wire/messages.ts";
import { pagePresence } from "./visibility.ts";

/** Keeps the hub told whether this page is visible, and which share of the frames it wants. */
export class PageStatus {
  readonly #link: Link;
  readonly #rateRequest = new RateRequest(
    (globalThis.navigator as { connection?: Connection } | undefined)?.connection,
  );
  #presence = pagePresence();
  #told = { presence: this.#presence, div: 1 };
  /** No effect from before the page became visible can still arrive. */
  #caughtUp = true;

  constructor(link: Link) {
    this.#link = link;
  }

  get presence(): Presence {
    return this.#presence;
  }

  get showsEffects(): boolean {
    return this.#caughtUp && this.#presence === "visible";
  }

  /** The status for a message that is about to be sent. */
  take(): Pick<Join, "presence" | "div"> {
    this.#told = { presence: this.#presence, div: this.#rateRequest.div };
    return this.#told;
  }

  /** Tells the hub what has changed since the join. */
  report(): void {
    if (!this.#link.up) return;
    const told = this.#told;
    const { presence, div } = this.take();
    if (presence !== told.presence) this.#link.send({ t: "presence", state: presence });
    if (div !== told.div) this.#link.send({ t: "rate", div });
  }

  /** `beforeHiding` runs ahead of the message that would cost a host its duty. */
  setPresence(presence: Presence, beforeHiding: () => void): void {
    if (presence === this.#presence) {
      if (presence === "visible") this.#link.wake();
      return;
    }
    this.#presence = presence;
    this.#caughtUp = false;
    if (presence === "visible") this.#link.wake(() => this.catchUp());
    else beforeHiding();
    this.report();
  }

  catchUp(): void {
    this.#caughtUp = true;
  }

  setSlowDrawing(slow: boolean): void {
    this.#rateRequest.slowDrawing = slow;
    this.report();
  }

  /** Something has arrived that the hub sent at `sent`. */
  observeDelay(sent: number): void {
    this.#rateRequest.observe(performance.now(), sent);
    this.report();
  }

  forgetDelay(): void {
    this.#rateRequest.forget();
  }
}
