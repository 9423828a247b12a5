// What the rules keep of each player. It is one tree, which they write beside the shared state and every page gets.
import type { JsonObject } from "../api.ts";
import { EMPTY } from "./json.ts";

/** After this many steps without an input a player is idle. */
export const IDLE_STEPS = 10;

export type Pawn = {
  /** With `move`, all of the player's fields. Otherwise those that the rules have set. */
  readonly fields?: JsonObject;
  /** Without `move`: when each of those was set. */
  readonly orders?: Readonly<Record<string, number>>;
  /** Counts the snaps. */
  readonly jumps?: number;
  readonly input?: JsonObject;
  /** The flags that the last input raised. */
  readonly taps?: readonly string[];
  /** That input's number, and the step of the clock that it used up. */
  readonly ack?: number;
  readonly at?: number;
  /** The steps since, up to `IDLE_STEPS`. */
  readonly quiet?: number;
};

export type Pawns = {
  /** The game has that callback. */
  readonly moves?: true;
  readonly simulates?: true;
  /** Of the last step. There from the first one in a game that takes inputs. */
  readonly time?: number;
  readonly players?: Readonly<Record<string, Pawn>>;
};

export const pawnOf = (pawns: Pawns, id: string): Pawn => pawns.players?.[id] ?? EMPTY;

export const isIdle = ({ quiet = IDLE_STEPS }: Pawn): boolean => quiet >= IDLE_STEPS;

/**
 * A player's fields, given those that their page wrote. There the key `set`, which no game can declare, says up to when
 * the page had heard the rules' orders. Later ones outweigh what it wrote.
 */
export function fieldsUnder(pawns: Pawns, id: string, written: JsonObject): JsonObject {
  const { fields = EMPTY, orders } = pawnOf(pawns, id);
  if (pawns.moves) return fields;
  let tree = written;
  for (const name in orders) {
    const time = orders[name] as number;
    if (time > Number(written.set ?? 0) && name in fields) {
      tree = { ...tree, [name]: fields[name] as number, set: Math.max(time, Number(tree.set ?? 0)) };
    }
  }
  return tree;
}
