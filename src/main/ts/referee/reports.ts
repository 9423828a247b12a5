import { formatWithOptions } from "node:util";
import { runInNewContext } from "node:vm";
import { lineOfKey, optionIn } from "../common/source-text.ts";
import { cut } from "../room/state/text.ts";

/** Past this many in one request the rest are dropped. Errors and console lines count apart. */
const MAX_REPORTS = 50;
const MAX_CHARACTERS = 2000;
export const NO_PAGE =
  /\b(document|window|location|navigator|matchMedia|localStorage|Image|Audio|addEventListener|tickcli) is not defined/;
const HINTS = [
  [NO_PAGE, ". A referee has no page: keep the rules in a file that needs none, and import that."],
  [
    /^TypeError: Cannot (assign to read only|add|delete) property/,
    ". The state cannot be assigned or deleted; use g.shared.set(), g.secrets.set(), g.setPlayer() or g.change().",
  ],
] as const;

/** An error, or a line for the console. `file` is empty when none of the game's is to blame. */
export interface Report {
  readonly level: "error" | "warn" | "log";
  readonly thrown: boolean;
  readonly text: string;
  readonly file: string;
  readonly line: number;
}

type Place = Pick<Report, "file" | "line">;

/** An error that knows its place, where no stack would show it. */
export class PlacedError extends Error {
  constructor(message: string, file: string, line: number) {
    super(message);
    this.stack = `${file}:${line}\n`;
  }
}

/** Node.js puts a syntax error's place into its stack only as it leaves a script. */
function stackOf(error: unknown): string {
  if ((error as Error | undefined)?.name === "SyntaxError") {
    try {
      runInNewContext("throw error", { error });
    } catch {}
  }
  return `${(error as Error | undefined)?.stack}`;
}

/** What the game's code has thrown and printed, on its way to the hub. */
export class Reports {
  #errors: Report[] = [];
  #lines: Report[] = [];
  #files: Readonly<Record<string, string | null>> = {};
  #wantsConsole = false;

  follow(script: { readonly files: Readonly<Record<string, string | null>>; readonly console: boolean }): void {
    this.#files = script.files;
    this.#wantsConsole = script.console;
  }

  describe(error: unknown): Report {
    const said = error instanceof PlacedError ? error.message : textOf(error);
    const text = cut(said, MAX_CHARACTERS) + (HINTS.find(([sign]) => sign.test(said))?.[1] ?? "");
    const call = this.#placeIn(stackOf(error));
    // Worth a search of every file only where somebody is at work on them.
    const option = this.#wantsConsole && optionIn(text);
    return { level: "error", thrown: true, text, ...(option ? this.#placeOfKey(option, call) : call) };
  }

  error(error: unknown): void {
    if (this.#errors.length < MAX_REPORTS) this.#errors.push(this.describe(error));
  }

  print(level: Report["level"], values: unknown[]): void {
    if (!this.#wantsConsole || this.#lines.length >= MAX_REPORTS) return;
    const text = cut(formatWithOptions({ depth: 4 }, ...values), MAX_CHARACTERS);
    this.#lines.push({ level, thrown: false, text, ...this.#placeIn(`${new Error().stack}`) });
  }

  take(): Report[] {
    return [...this.#lines.splice(0), ...this.#errors.splice(0)];
  }

  /** In the call that took it, or else in an object that was made elsewhere. */
  #placeOfKey(key: string, call: Place): Place {
    for (const file of new Set([call.file, ...Object.keys(this.#files)])) {
      const line = lineOfKey(this.#files[file] ?? "", key, file === call.file ? call.line : 0);
      if (line) return { file, line };
    }
    return call;
  }

  /** The first place in a stack that is in one of the game's files. */
  #placeIn(stack: string): Place {
    for (const row of stack.split("\n")) {
      const [, where = "", line] = /^(.*?):(\d+)(?::\d+\)?)?$/.exec(row) ?? [];
      const file = Object.keys(this.#files).find(
        (name) => [name, `    at ${name}`].includes(where) || where.endsWith(`(${name}`),
      );
      if (file) return { file, line: Number(line) };
    }
    return { file: "", line: 0 };
  }
}

/** Anything can be thrown, even what has no text. */
const textOf = (error: unknown) =>
  typeof (error as Error | undefined)?.stack === "string" ? `${error}` : formatWithOptions({}, "%s", error);
