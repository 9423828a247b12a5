import { MALFORMED, UNREACHABLE } from "../../common/close-codes.ts";
import type { Closed } from "../api.ts";
import { KB } from "../state/limits.ts";
import { Decoder } from "../wire/decode.ts";
import { encode } from "../wire/encode.ts";
import type { FromHub, FromPage } from "../wire/messages.ts";
import { TokenBucket } from "./token-bucket.ts";

const CONGESTED_BYTES = 8 * KB;
/** Only a game that sends control messages in an endless loop gets here; it then loses the socket. */
const MAX_QUEUED = 10_000;

export const DIAL_MS = 4000;

/** Opens a WebSocket to the hub. The `ws` package's has `terminate`, which waits for no goodbye. */
export type Dial = () => WebSocket & { terminate?(): void };

export interface SocketEvents {
  /** Something has arrived; a part of a large message comes without `message`. */
  heard(message?: FromHub): void;
  closed(closed: Closed): void;
}

/** One WebSocket: encodes, decodes, and stays within half of what the hub allows a second. */
export class Socket {
  readonly #socket: ReturnType<Dial>;
  readonly #events: SocketEvents;
  readonly #queue: (string | Uint8Array)[] = [];
  readonly #messages = new TokenBucket(950, 950);
  readonly #controls = new TokenBucket(25, 100);
  readonly #bytes = new TokenBucket(2048 * KB, 2048 * KB);
  #pause: number | undefined;

  /** `first` gives the message to open with, unless the caller will send it later. */
  constructor(dial: Dial, first: () => FromPage | undefined, events: SocketEvents, playerFields?: string[]) {
    const socket = dial();
    const decoder = new Decoder(playerFields);
    this.#socket = socket;
    this.#events = events;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const message = first();
      if (message) this.send(message);
    };
    socket.onerror = () => {}; // a close event follows
    socket.onclose = ({ code, reason }) => this.abort(code, reason);
    socket.onmessage = ({ data }) => {
      let message: FromHub | undefined;
      try {
        message = decoder.decode(data);
      } catch (error) {
        return this.abort(MALFORMED, (error as Error).message);
      }
      events.heard(message);
    };
  }

  get congested(): boolean {
    return this.#pause !== undefined || this.#socket.bufferedAmount > CONGESTED_BYTES;
  }

  send(message: FromPage, splices?: boolean): void {
    if (this.#queue.length < MAX_QUEUED) this.#queue.push(...encode(message, splices));
    if (this.#pause === undefined) this.#drain();
  }

  #drain(): void {
    this.#pause = undefined;
    if (this.#queue.length >= MAX_QUEUED) {
      this.abort();
      return;
    }
    while (this.#pause === undefined && this.#queue.length) {
      const data = this.#sendNext();
      const count = typeof data === "string" ? this.#controls : this.#messages;
      const wait = Math.max(count.spend(1), this.#bytes.spend(data.length));
      if (wait) this.#pause = setTimeout(() => this.#drain(), wait);
    }
  }

  #sendNext(): string | Uint8Array {
    const data = this.#queue.shift() as string | Uint8Array<ArrayBuffer>;
    if (this.#socket.readyState === 1) this.#socket.send(data);
    return data;
  }

  /** Ends the socket after what is queued. No event follows. */
  close(): void {
    const socket = this.#socket;
    clearTimeout(this.#pause);
    while (this.#queue.length) this.#sendNext();
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  /** Gives the socket up without waiting for the other end, and reports it closed. */
  abort(code = UNREACHABLE, reason = ""): void {
    this.#queue.length = 0;
    this.close();
    this.#socket.terminate?.();
    this.#events.closed({ code, reason });
  }
}
