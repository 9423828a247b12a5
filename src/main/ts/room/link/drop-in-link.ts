import { FULL, GONE, isFinal, KICKED, MISMATCH } from "../../common/close-codes.ts";
import type { Closed } from "../api.ts";
import type { FromHub, FromPage } from "../wire/messages.ts";
import type { Link, LinkListener } from "./link.ts";

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 4000;

/** What a page takes with it into its next room. */
export interface RejoinState {
  code?: string;
  name: string;
  id?: string;
}

/**
 * The link to a drop-in world, which outlasts any one room. When the seat or the room is gone it joins afresh, for as
 * long as it takes. The link that it had, or a room inside the page, serves until then.
 */
export class DropInLink implements Link {
  readonly #listener: LinkListener;
  readonly #dial: (listener: LinkListener) => Link;
  readonly #rejoin: RejoinState;
  #serving: Link | undefined;
  #newest: Link | undefined;
  #pause = FIRST_PAUSE_MS;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #now = 0;

  constructor(listener: LinkListener, rejoin: RejoinState, dial: (listener: LinkListener) => Link, local?: Link) {
    this.#listener = listener;
    this.#rejoin = rejoin;
    this.#dial = dial;
    this.#serving = local;
    this.#join();
  }

  get local(): boolean {
    return !!this.#serving?.local;
  }

  get up(): boolean {
    return !!this.#serving?.up;
  }

  get congested(): boolean {
    return !!this.#serving?.congested;
  }

  get rtt(): number {
    return this.#serving?.rtt ?? 0;
  }

  now(): number {
    this.#now = Math.max(this.#now, this.#serving?.now() ?? 0);
    return this.#now;
  }

  send(message: FromPage): void {
    if (message.t === "name") this.#rejoin.name = message.name;
    this.#serving?.send(message);
  }

  wake(caughtUp?: () => void): void {
    if (this.#newest === this.#serving) this.#serving?.wake(caughtUp);
    else caughtUp?.();
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#serving?.close();
    this.#newest?.close();
  }

  #join(): void {
    const listener = this.#listener;
    /** What a new room says waits until its clock is known. */
    const early: FromHub[] = [];
    const serves = () => this.#serving === this.#newest;
    const relay: LinkListener = {
      pageStatus: () => listener.pageStatus(),
      receive: (message) => (serves() || message.t === "mismatch" ? listener.receive(message) : early.push(message)),
      dropped: () => serves() && listener.dropped(),
      closed: (closed) => this.#lost(closed),
      joined: () => {
        const before = this.#serving;
        const then = this.now();
        before?.close();
        this.#serving = this.#newest;
        this.#pause = FIRST_PAUSE_MS;
        if (before) listener.movedOn?.(before.local ? this.now() - then : 0);
        for (const message of early.splice(0)) listener.receive(message);
        listener.joined();
      },
    };
    try {
      this.#newest = this.#dial(relay);
    } catch (error) {
      // There is no address to dial, now or later.
      if (!this.#serving) throw error;
    }
  }

  #lost(closed: Closed): void {
    const rejoin = this.#rejoin;
    const { code } = closed;
    const hadSeat = this.#serving === this.#newest;
    const triesElsewhere = !hadSeat && rejoin.code && [FULL, MISMATCH, KICKED].includes(code);
    this.#newest?.close();
    this.#newest = undefined;
    if (!this.#serving || (isFinal(code) && code !== GONE && !triesElsewhere && !this.local)) {
      this.#listener.closed(closed);
      return;
    }
    if (triesElsewhere) rejoin.code = undefined;
    this.#timer = setTimeout(() => this.#join(), this.#pause * (0.5 + Math.random() / 2));
    this.#pause = Math.min(this.#pause * 1.5, LONGEST_PAUSE_MS);
    if (hadSeat) this.#listener.dropped();
  }
}
