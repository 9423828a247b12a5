import type { BoardSpec } from "../game/api.ts";
import type { OptionRule } from "../room/api.ts";
import { checkOptions } from "../room/options/check.ts";
import { isObject } from "../room/state/json.ts";
import { checkName } from "../room/state/limits.ts";

export type Boards = ReadonlyMap<string, BoardSpec>;

const oneOf = (...values: string[]): OptionRule => [
  `one of ${values.map((value) => `"${value}"`).join(", ")}`,
  (value) => values.includes(value as string),
];

const RULES = {
  keep: oneOf("highest", "lowest", "sum", "last"),
  reset: oneOf("daily", "weekly", "monthly"),
  label: ["text, or text by language", (value) => typeof value === "string" || isObject(value)],
} satisfies Record<keyof BoardSpec, OptionRule>;

/** Throws for the first board that is declared wrongly. */
export function checkedBoards(declared: Readonly<Record<string, BoardSpec>> = {}): Boards {
  for (const [name, board] of Object.entries(declared)) {
    if (/\p{Cc}/u.test(checkName("A board's name", name))) throw new TypeError("A board's name must be printable.");
    checkOptions(`The board "${name}"`, board, RULES);
  }
  return new Map(Object.entries(declared));
}
