// What passes between the playground's page and the probe that runs inside each of its screens.
import type { Room, Verdict } from "../room/api.ts";

/** A screen's link to the hub. Each figure holds for each direction. */
export interface Conditions {
  /** Milliseconds. */
  delay: number;
  /** Up to this many milliseconds more. */
  jitter: number;
  /** Bytes a second; 0 is unlimited. */
  bandwidth: number;
  dropped: boolean;
}

/** An error of the game's. `url` is empty when none of the author's files is to blame. */
export interface GameError {
  readonly message: string;
  readonly url: string;
  readonly line: number;
}

/** An action or an effect, with its sender's id. The referee's is empty. */
export interface Activity {
  readonly kind: "action" | "effect";
  readonly from: string;
  readonly name: string;
  readonly data: unknown;
}

/** What the probe can be told. */
export interface Probe {
  /** The screen's settings have changed. */
  refresh(): void;
  /** Asks the room to fill its matches with bots up to that many players. */
  fillWithBots(players: number): void;
  /** Cuts the link, which the page then dials again. */
  redial(): void;
}

/** The playground's side of one screen. The probe finds it as `handle` on its frame's element. */
export interface ScreenHandle {
  /** Stays the same across reloads, and names the screen's own storage. */
  readonly number: number;
  readonly conditions: Readonly<Conditions>;
  readonly touch: boolean;
  readonly hidden: boolean;
  readonly selected: boolean;
  /** Every screen hears the effects of phones, bots and the referee. This is the one that logs them. */
  readonly witness: boolean;
  /** Dropping in could lead back to the last room, whose referee keeps its old rules. */
  readonly needsNewRoom: boolean;
  /** Is that player on one of the screens, as opposed to a phone or a bot? */
  isScreen(playerId: string): boolean;
  attach(probe: Probe): void;
  select(): void;
  entered(room: Room): void;
  failed(failure: GameError): void;
  /** Returns the function to call with an action's verdict. */
  log(activity: Activity): (verdict: Verdict) => void;
  /** A socket is being opened. Returns the listener to its traffic. */
  dialled(): Tap;
}

export interface Tap {
  received(data: string | ArrayBuffer, bytes: number): void;
  sent(data: string | Uint8Array, bytes: number): void;
  closed(): void;
}

export type ScreenFrame = HTMLIFrameElement & { handle?: ScreenHandle };
