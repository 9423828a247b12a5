import type { Link } from "../room/link/link.ts";
import type { FromPage } from "../room/wire/messages.ts";

/** A referee's link to its room. Time stands still between the hub's turns. */
export class TurnLink implements Link {
  readonly local = false;
  readonly takesTurns = true;
  readonly up = true;
  readonly congested = false;
  readonly rtt = 0;
  time = 0;
  readonly #send: (message: FromPage) => void;

  constructor(send: (message: FromPage) => void) {
    this.#send = send;
  }

  now(): number {
    return this.time;
  }

  send(message: FromPage): void {
    // Only a page has a pace to ask for.
    if (message.t !== "rate") this.#send(message);
  }

  wake(): void {}

  close(): void {}
}
