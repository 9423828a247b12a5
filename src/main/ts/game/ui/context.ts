import type { UiOptions } from "./contract";

/** The parts that unfold on request. One is open at a time. */
export type Panel = "code" | "name" | "qr" | "link" | "afresh" | "menu";

/** What every view gets: the shell's options, and the little that the UI itself remembers. */
export interface Context extends UiOptions {
  readonly panel: Panel | null;
  /** Why the open panel's last try failed. */
  readonly problem: string;
  /** Unfolds a panel, or with null folds it away. */
  open(panel: Panel | null): void;
  /** Shows a passing notice. */
  say(text: string): void;
  /** Runs one request at a time, and shows the message of its failure. */
  attempt(request: () => unknown): void;
  redraw(): void;
}
