import type { Link } from "../room/link/link.ts";
import type { ByteWriter } from "../room/wire/bytes.ts";
import { encodeWhole } from "../room/wire/encode.ts";
import type { FromPage } from "../room/wire/messages.ts";

/** A referee's link to its room. Time stands still between the hub's turns, and what is sent leaves as a turn ends. */
export class TurnLink implements Link {
  readonly local = false;
  readonly takesTurns = true;
  readonly up = true;
  readonly congested = false;
  readonly rtt = 0;
  time = 0;
  readonly #unsent: (string | Uint8Array)[] = [];

  now(): number {
    return this.time;
  }

  send(message: FromPage): void {
    // Only a page has a pace to ask for.
    if (message.t !== "rate") this.#unsent.push(...encodeWhole(message, true));
  }

  wake(): void {}

  close(): void {}

  writeTo(out: ByteWriter): void {
    for (const message of this.#unsent.splice(0)) {
      if (typeof message === "string") out.byte(1).string(message);
      else out.byte(0).bytes(message);
    }
  }
}
