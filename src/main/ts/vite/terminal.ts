import type { Logger } from "vite";
import type { Report } from "./hub-process.ts";

/** Rules run 60 times a second, so the same line is shown once in this time. */
const REPEAT_MS = { printed: 1000, thrown: 10_000 };
const MAX_REMEMBERED = 1000;
const METHODS = { log: "info", warn: "warn", error: "error" } as const;

/** Shows what the referee throws and prints. Vite's overlay would show its sources to every page. */
export class Terminal {
  readonly #logger: Logger;
  readonly #shownAt = new Map<string, number>();

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  say(level: Report["level"], text: string): void {
    this.#logger[METHODS[level]](text, { timestamp: true });
  }

  report({ level, thrown, text }: Report, place: string, now = performance.now()): void {
    // A player's text may be part of it, and must not steer the terminal.
    const line = `referee ${place && `${place} `}${text.replace(/[^\P{Cc}\n]/gu, " ")}`;
    if (now - (this.#shownAt.get(line) ?? -Infinity) < REPEAT_MS[thrown ? "thrown" : "printed"]) return;
    if (this.#shownAt.size >= MAX_REMEMBERED) this.forget();
    this.#shownAt.set(line, now);
    this.say(level, line);
  }

  /** After an edit, the author wants to see what is still wrong. */
  forget(): void {
    this.#shownAt.clear();
  }
}
