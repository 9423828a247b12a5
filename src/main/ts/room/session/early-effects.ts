import type { Json } from "../api.ts";
import { isNumber } from "../state/json.ts";

/** One that no replay has raised for this long was a wrong guess. */
const LAPSE_MS = 1000;
const MOST = 256;

/** A prediction may be a little off in its numbers and still be the same event. */
const keyOf = (name: string, data: Json) =>
  JSON.stringify([name, data], (_key, value) => (isNumber(value) ? 0 : value));

/** The effects of `move` and `simulate` that this page has shown ahead of the rules' word, so that each shows once. */
export class EarlyEffects {
  #shown: { readonly key: string; raisedAt: number; inThisReplay: boolean }[] = [];

  /** The steps that raised them are about to be run again. */
  beginReplay(local: number): void {
    this.#shown = this.#shown.filter((each) => each.inThisReplay || local - each.raisedAt < LAPSE_MS);
    for (const each of this.#shown) each.inThisReplay = false;
  }

  /** True if it is new, and so is to be shown. */
  raise(name: string, data: Json, local: number): boolean {
    const raised = { key: keyOf(name, data), raisedAt: local, inThisReplay: true };
    const known = this.#shown.find((each) => each.key === raised.key && !each.inThisReplay);
    if (known) Object.assign(known, raised);
    else if (this.#shown.push(raised) > MOST) this.#shown.shift();
    return !known;
  }

  /** It has come from the rules. True if it was shown already. */
  confirm(name: string, data: Json): boolean {
    const key = this.#shown.length && keyOf(name, data);
    const index = this.#shown.findIndex((each) => each.key === key);
    return index >= 0 && !!this.#shown.splice(index, 1);
  }

  clear(): void {
    this.#shown = [];
  }
}
