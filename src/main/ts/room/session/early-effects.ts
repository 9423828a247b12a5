import type { Json } from "../api.ts";
import { isBranch, isNumber } from "../state/json.ts";

/** One that no replay has raised for this long was a wrong guess. */
const LAPSE_MS = 1000;
const MOST = 256;

/** A prediction may be a little off and still be the same event. Two whole numbers that differ mean different things. */
function isAlike(a: Json | undefined, b: Json | undefined): boolean {
  if (isNumber(a) && isNumber(b)) return a === b || a % 1 !== 0 || b % 1 !== 0;
  return isBranch(a) && isBranch(b) ? Object.keys(a).every((key) => isAlike(a[key], b[key])) : a === b;
}

/** The effects of `move` and `simulate` that this page has shown ahead of the rules' word, so that each shows once. */
export class EarlyEffects {
  #shown: { readonly effect: Json; readonly raisedAt: number; inThisReplay: boolean }[] = [];

  /** The steps that raised them are about to be run again. */
  beginReplay(local: number): void {
    this.#shown = this.#shown.filter((each) => each.inThisReplay || local - each.raisedAt < LAPSE_MS);
    for (const each of this.#shown) each.inThisReplay = false;
  }

  /** True if it is new, and so is to be shown. */
  raise(name: string, data: Json, local: number): boolean {
    const effect = [name, data];
    const known = this.#shown.findIndex((each) => isAlike(each.effect, effect) && !each.inThisReplay);
    this.#shown[known < 0 ? this.#shown.length : known] = { effect, raisedAt: local, inThisReplay: true };
    if (this.#shown.length > MOST) this.#shown.shift();
    return known < 0;
  }

  /** It has come from the rules. True if it was shown already. */
  confirm(name: string, data: Json): boolean {
    const index = this.#shown.findIndex((each) => isAlike(each.effect, [name, data]));
    return index >= 0 && !!this.#shown.splice(index, 1);
  }

  clear(): void {
    this.#shown = [];
  }
}
