import { fromTemplate, part, setText } from "../dom.ts";
import type { Report } from "../referee.ts";
import { placeOf } from "./errors.ts";

const MAX_LINES = 200;

/** What the referee has printed, newest first. A line that repeats is counted. */
export class RefereeConsole {
  readonly #list = part("console");
  #newest: { readonly key: string; readonly row: HTMLElement; times: number } | undefined;

  add({ level, text, file, line }: Report): void {
    const place = placeOf(file, line);
    const key = `${level} ${place} ${text}`;
    if (this.#newest?.key === key) {
      setText(part("times", this.#newest.row), `×${++this.#newest.times}`);
      return;
    }
    const row = Object.assign(fromTemplate("line", { place, text }), { className: level });
    this.#newest = { key, row, times: 1 };
    this.#list.prepend(row);
    this.#list.children[MAX_LINES]?.remove();
  }

  clear(): void {
    this.#newest = undefined;
    this.#list.replaceChildren();
  }
}
