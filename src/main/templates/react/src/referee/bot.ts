import type { Bot } from "roomhub";
import { mayFlip, openCards, type Shared } from "../rules.ts";

const THINK_SECONDS = 0.9;
/** How often it uses what it has seen. */
const SKILL = 0.7;

/** Runs in each step. It sees what a player sees, and plays by the same actions. */
export function bot(b: Bot<Shared>): void {
  const { cards } = b.shared;
  b.memory.seen ??= [];
  const seen: (number | undefined)[] = b.memory.seen;
  for (const [i, { face }] of cards.entries()) seen[i] ??= face;

  const isMyMove = mayFlip(b, b.me.id);
  if (!isMyMove || !b.memory.movesAt) b.memory.movesAt = b.now + THINK_SECONDS;
  if (b.now < b.memory.movesAt) return;
  b.memory.movesAt = b.now + THINK_SECONDS;

  const hidden = [...cards.keys()].filter((i) => cards[i].face === undefined);
  const [first] = openCards(b);
  const hasTwin = (i: number) => seen[i] !== undefined && hidden.some((j) => j !== i && seen[j] === seen[i]);
  const known = hidden.find((i) => (first ? seen[i] === first.face : hasTwin(i)));
  const guess = hidden[Math.floor(Math.random() * hidden.length)];
  b.act("flip", Math.random() < SKILL ? (known ?? guess) : guess);
}
