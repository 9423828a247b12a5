import type { OptionRule, OptionRules } from "../api.ts";
import { isBranch, isList, isObject } from "../state/json.ts";

/** The number of single-character edits between two words. */
function distance(a: string, b: string): number {
  let row = [...` ${b}`].map((_, j) => j);
  for (const letter of a) {
    let left = Infinity;
    row = row.map((above, j) => {
      left = Math.min(left + 1, above + 1, (row[j - 1] ?? Infinity) + +(letter !== b[j - 1]));
      return left;
    });
  }
  return row.at(-1) as number;
}

function nearest(unknown: string, known: readonly string[]): string {
  const typed = unknown.toLowerCase();
  // "maxPlayers" means "max", though "player" is fewer edits away.
  const score = (name: string) => distance(typed, name) * (typed.startsWith(name) || name.startsWith(typed) ? 0.3 : 1);
  return known.reduce((best, name) => (score(name.toLowerCase()) < score(best.toLowerCase()) ? name : best));
}

/** What is inside an object is left out: it may be a token. */
function describe(value: unknown): string {
  if (typeof value === "function") return "a function";
  return isBranch(value) ? "an object" : typeof value === "string" ? JSON.stringify(value) : String(value);
}

const shown = (value: unknown) => (isList(value) ? `[${value.map(describe)}]` : describe(value));

export function checkOptions(where: string, given: unknown, known: readonly string[] | OptionRules): void {
  if (!isObject(given)) throw new TypeError(`${where} takes its options as an object, not ${shown(given)}.`);
  const names = Array.isArray(known) ? known : Object.keys(known);
  for (const name of Object.keys(given)) {
    if (!names.includes(name)) {
      throw new TypeError(`${where} has no option "${name}". Did you mean "${nearest(name, names)}"?`);
    }
    if (names === known || given[name] === undefined) continue;
    const [expected, holds] = (known as OptionRules)[name] as OptionRule;
    if (!holds(given[name])) throw new TypeError(`${where}: "${name}" must be ${expected}, not ${shown(given[name])}.`);
  }
}
