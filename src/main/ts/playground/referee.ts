// What the hub says about the referee of the game in development.
import type { State } from "./inspector/state.ts";

const POLL_MS = 200;
/** A report does not name its room, so the last room's `onLeave` gets this long to make its own. */
const LEAVE_MS = 250;

/** An error of the referee's, or a line of its console. `file` is empty when none of the game's is to blame. */
export interface Report {
  readonly level: "error" | "warn" | "log";
  readonly thrown: boolean;
  readonly text: string;
  readonly file: string;
  readonly line: number;
  /** The text of an error's line. */
  readonly source: string;
}

export interface RefereeStatus {
  /** Null while its rules do not run in the room. */
  readonly state: State | null;
  /** Why referee.js, as it is now, does not load. */
  readonly problem?: Report;
  /** Some version of it has loaded. */
  readonly playable: boolean;
  /** The number of its last report. */
  readonly serial: number;
  readonly reports: readonly Report[];
}

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Follows the referee, and passes each of its reports on once. */
export class RefereeWatch {
  /** Null for a game that has no referee. */
  status: RefereeStatus | null = null;
  /** The hub tells only its own machine. */
  denied = false;
  /** Null until it is known which reports belong to earlier rooms. */
  #seen: number | null = null;
  #round = 0;

  /** Asks for as long as the page lives. */
  async follow(code: () => string, heard: (report: Report) => void): Promise<void> {
    while (!this.denied) {
      const [round, seen] = [this.#round, this.#seen];
      const status = seen === null ? undefined : await this.#ask(code(), seen);
      if (status !== undefined && seen !== null && round === this.#round) {
        this.status = status;
        status?.reports.forEach(heard);
        // A hub that was started again counts from 0.
        if (status) this.#seen = status.serial < seen ? 0 : status.serial;
      }
      await pause(status === undefined && seen !== null ? 5 * POLL_MS : POLL_MS);
    }
  }

  /** Passes over all reports so far. Once it resolves, the screens may enter a new room. */
  async forget(): Promise<void> {
    const round = ++this.#round;
    this.#seen = null;
    if (this.status?.state) await pause(LEAVE_MS);
    const status = await this.#ask("", Number.MAX_SAFE_INTEGER);
    if (round === this.#round) this.#seen = status?.serial ?? 0;
  }

  /** Undefined without an answer. */
  async #ask(code: string, after: number): Promise<RefereeStatus | null | undefined> {
    try {
      const response = await fetch(`playground/referee?room=${code}&after=${after}`);
      this.denied = response.status === 403;
      return response.ok ? await response.json() : undefined;
    } catch {
      return undefined;
    }
  }
}
