import type { Closed, JoinError, JoinErrorCode } from "../api.ts";
import type { FromHub, FromPage, Presence } from "../wire/messages.ts";

/** A page's way to its room: a socket to the hub that redials, or a one-player room in the page. */
export interface Link {
  readonly local: boolean;
  /** Messages can be sent. While this is false they are dropped. */
  readonly up: boolean;
  /** What can wait should. */
  readonly congested: boolean;
  readonly rtt: number;
  /** The room's clock in milliseconds. */
  now(): number;
  send(message: FromPage): void;
  /** The page may have slept: check the link and the clock. Calls back once nothing older can arrive. */
  wake(caughtUp?: () => void): void;
  close(): void;
}

/** What a link tells the room and asks of it. It never calls from within `send`. */
export interface LinkOwner {
  /** What a join says about the page as it is now. */
  standing(): { readonly presence: Presence; readonly div: number };
  receive(message: FromHub): void;
  /** The room's state and clock have both arrived for the first time. */
  joined(): void;
  /** What follows is from another room, whose clock is `jump` ms ahead of the one so far. */
  movedOn?(jump: number): void;
  dropped(): void;
  closed(closed: Closed): void;
}

export const LEFT = 1000;
export const UNREACHABLE = 1006;
export const MALFORMED = 4001;
export const GONE = 4004;
export const KICKED = 4005;
export const FULL = 4006;
export const MISMATCH = 4008;
export const DENIED = 4009;
export const BUSY = 4011;
export const MOVED = 4100;

export const isFinal = (code: number): boolean => code >= MALFORMED && code <= 4010;

const JOIN_ERRORS: Readonly<Record<number, JoinErrorCode>> = {
  4001: "mismatch",
  4002: "denied",
  4005: "kicked",
  4006: "full",
  4007: "bad-code",
  4008: "mismatch",
  4009: "denied",
};

export const joinError = (code: JoinErrorCode, message: string): JoinError =>
  Object.assign(new Error(message), { code });

export const refusal = ({ code, reason }: Closed): JoinError =>
  code > 4000
    ? joinError(JOIN_ERRORS[code] ?? "busy", reason || "The hub is busy. Try again.")
    : joinError("offline", "You are offline, or the hub cannot be reached.");
