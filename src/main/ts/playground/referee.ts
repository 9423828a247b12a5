// What the hub says about the referee of the game in development.
import type { State } from "./inspector/state.ts";

const POLL_MS = 200;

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
  /** The number of the room's last report. */
  readonly serial: number;
  readonly reports: readonly Report[];
}

/** Follows the referee, and passes each of its reports on once. */
export class RefereeWatch {
  /** Null for a game that has no referee. */
  status: RefereeStatus | null = null;
  /** The hub tells only its own machine. */
  denied = false;

  /** Asks about the room that `code` names, for as long as the page lives. */
  async follow(code: () => string, heard: (report: Report) => void): Promise<void> {
    for (let seen = 0; !this.denied; ) {
      const room = code();
      const status = await this.#ask(room, seen);
      if (status !== undefined && room === code()) {
        this.status = status;
        status?.reports.forEach(heard);
        // A hub that was started again counts from 0.
        if (status) seen = status.serial < seen ? 0 : status.serial;
      }
      await new Promise((resolve) => setTimeout(resolve, status === undefined ? 5 * POLL_MS : POLL_MS));
    }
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
