import type { Correction } from "../../room/api.ts";
import { fromTemplate, part, setText } from "../dom.ts";

const WINDOW_MS = 10_000;
const MAX_ROWS = 8;
/** Of one update. A world that is wrong all over must not fill the playground's memory. */
const MAX_FIELDS = 64;

const rounded = (size: number) => Number(size.toPrecision(2));

/** The updates in which the rules disagreed with one screen's `move` or `simulate`. */
export class Corrections {
  total = 0;
  #recent: { readonly at: number; readonly fields: readonly Correction[] }[] = [];

  add(corrections: readonly Correction[]): void {
    const fields = [...corrections].sort((a, b) => b.size - a.size).slice(0, MAX_FIELDS);
    this.total++;
    this.#forgetOld();
    this.#recent.push({ at: performance.now(), fields });
  }

  /** `nameOf` gives what to call the player with that id. */
  draw(nameOf: (id: string) => string): void {
    this.#forgetOld();
    const sizes = new Map<string, number[]>();
    for (const { field, size } of this.#recent.flatMap(({ fields }) => fields)) {
      sizes.set(field, [...(sizes.get(field) ?? []), size]);
    }
    const commonest = [...sizes].sort(([, a], [, b]) => b.length - a.length).slice(0, MAX_ROWS);
    const rows = commonest.map(([field, all]) => {
      const mean = all.reduce((sum, size) => sum + size) / all.length;
      const key = field.replace(/^players\.([^.]+)/, (_path, id) => nameOf(id));
      const row = fromTemplate("share", {
        key,
        rate: `${all.length}× by ${rounded(mean)}, up to ${rounded(Math.max(...all))}`,
      });
      row.style.setProperty("--share", `${(100 * all.length) / this.#recent.length}%`);
      return row;
    });
    setText(part("correction-count"), `${this.#recent.length} in 10 s, ${this.total} in all`);
    part("corrections").replaceChildren(...rows);
  }

  #forgetOld(): void {
    this.#recent = this.#recent.filter(({ at }) => performance.now() - at < WINDOW_MS);
  }
}
