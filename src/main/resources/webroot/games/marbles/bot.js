// A bot holds a stick and a dash button, and `roll` does the rest.
import { apart, ISLAND, onIsland, roll } from "./marble.js";

const MIDDLE = { x: 0, z: 0 };

/** Away from the edge first. Then for a marble with gems to lose, if the bot is in the mood, or for the nearest gem. */
function decide(b, temper) {
  const { me, shared } = b;
  // Where the marble is rolling to anyway.
  const soon = { x: me.x + me.vx * 0.3, z: me.z + me.vz * 0.3 };
  const isPrey = (p) =>
    onIsland(p) && shared.score[p.id] > 2 && apart(p, me) < 4 && apart(p, MIDDLE) > apart(me, MIDDLE);
  const prey = Math.random() < 0.3 * temper && b.players.find(isPrey);
  const [gem = MIDDLE] = [...shared.gems].sort((p, q) => apart(p, soon) - apart(q, soon));
  const goal = apart(soon, MIDDLE) > ISLAND - 1 ? MIDDLE : prey || gem;
  const angle = Math.atan2(goal.z - soon.z, goal.x - soon.x) + (Math.random() - 0.5) * 0.8;
  const push = goal === gem ? 0.55 - 0.1 * temper : 1;
  return { stick: { x: Math.cos(angle) * push, y: Math.sin(angle) * push }, dash: goal === prey };
}

/** @param {import("roomhub").Bot} b */
export function bot(b, dt) {
  const { memory } = b;
  memory.temper ??= Math.random();
  // It sticks to a plan for as long as a person takes to react.
  if (b.now > (memory.looksAt ?? 0)) {
    memory.plan = decide(b, memory.temper);
    memory.looksAt = b.now + 0.2 + 0.3 * Math.random();
  }
  roll(b, memory, memory.plan.stick, memory.plan.dash, dt);
}
