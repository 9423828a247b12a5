import { BAD_CODE, DENIED, FULL, KICKED, LIMIT, MALFORMED, MISMATCH } from "../../common/close-codes.ts";
import type { Closed, JoinError, JoinErrorCode } from "../api.ts";
import type { FromHub, FromPage, Join } from "../wire/messages.ts";

/** The way to a room: a socket to the hub that redials, a one-player room in the page, or a referee's turns. */
export interface Link {
  readonly local: boolean;
  /** Writes leave when its owner calls `Outbox.sendWrite`, and never by a timer. */
  readonly takesTurns?: boolean;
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
export interface LinkListener {
  /** What a join says about the page as it is now. */
  pageStatus(): Pick<Join, "presence" | "div">;
  receive(message: FromHub): void;
  /** The room's state and clock have both arrived for the first time. */
  joined(): void;
  /** What follows is from another room, whose clock is `jump` ms ahead of the one so far. */
  movedOn?(jump: number): void;
  dropped(): void;
  closed(closed: Closed): void;
}

const JOIN_ERRORS: Readonly<Record<number, JoinErrorCode>> = {
  [MALFORMED]: "mismatch",
  [LIMIT]: "denied",
  [KICKED]: "kicked",
  [FULL]: "full",
  [BAD_CODE]: "bad-code",
  [MISMATCH]: "mismatch",
  [DENIED]: "denied",
};

export const joinError = (code: JoinErrorCode, message: string): JoinError =>
  Object.assign(new Error(message), { code });

export const refusal = ({ code, reason }: Closed): JoinError =>
  code >= MALFORMED
    ? joinError(JOIN_ERRORS[code] ?? "busy", reason || "The hub is busy. Try again.")
    : joinError("offline", "You are offline, or the hub cannot be reached.");
