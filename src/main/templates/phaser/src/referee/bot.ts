import type { Bot } from "roomhub";
import { fromMiddle, MIDDLE, type Puck, RINK_RADIUS, type Shared } from "../rules.ts";

/** It would be no fun to play against one that looks in every step. */
const REACTION_SECONDS = 0.25;

/** Runs in each step, and gives the same input as a player. It chases the nearest, and fears the edge. */
export function bot(b: Bot<Shared, Puck>): void {
  if (b.now < (b.memory.looksAt ?? 0)) return;
  b.memory.looksAt = b.now + REACTION_SECONDS;

  const { me } = b;
  const distance = ({ x, y }: { x: number; y: number }) => Math.hypot(x - me.x, y - me.y);
  const [foe] = b.players.filter(({ id }) => id !== me.id).sort((one, other) => distance(one) - distance(other));
  const attacks = !!foe && fromMiddle(me) < 0.6 * RINK_RADIUS;
  const goal = attacks ? foe : { x: MIDDLE, y: MIDDLE };
  const far = distance(goal) || 1;
  b.input({ x: (goal.x - me.x) / far, y: (goal.y - me.y) / far, dash: attacks && far < 130 });
}
