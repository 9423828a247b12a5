import type { Room, Verdict } from "../../room/api.ts";
import type { UiOptions } from "./contract.ts";

/** The parts that unfold on request. One is open at a time. */
export type Panel = "code" | "name" | "qr" | "link" | "afresh" | "anyway" | "menu" | `remove ${string}`;

/** What every view gets: the shell's options, and the little that the UI itself remembers. */
export interface Context extends UiOptions {
  readonly panel: Panel | null;
  /** Unfolds a panel, or with null folds it away. */
  open(panel: Panel | null): void;
  /** Shows a passing notice. */
  say(text: string): void;
  /** Runs a request and shows the message of its failure. */
  attempt(request: () => unknown): Promise<void>;
  /** Tells what becomes of a change that was asked of the room: that it waits for the link, or why it was refused. */
  report(room: Room, change: Promise<Verdict>): Promise<boolean>;
  redraw(): void;
}
