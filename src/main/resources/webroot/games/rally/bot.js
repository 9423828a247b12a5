// A bot holds a stick and a boost button, and `drive` does the rest.
import { distance, GATES, road } from "./track.js";

/** A point of the road some way ahead, but never far beyond the next gate: a car that misses one turns back for it. */
function lookAhead(me, lane) {
  let gate = me.gate + 0.5;
  while (gate > me.gate - 0.5 && distance(me, road(gate / GATES)) > 230) gate -= 0.1;
  return road(gate / GATES, lane);
}

/** @param {import("roomhub").Bot} b */
export function bot(b) {
  const { me, memory } = b;
  memory.skill ??= Math.random();
  if (b.now < memory.looksAt) return;
  memory.looksAt = b.now + 0.12 + 0.2 * Math.random();

  const point = lookAhead(me, (Math.random() - 0.5) * 110);
  const angle = Math.atan2(point.y - me.y, point.x - me.x);
  // It eases off ahead of the best person and tries harder behind, which keeps a race close.
  const lead = me.gate - Math.max(...b.players.filter((p) => !b.isBot(p.id)).map((p) => p.gate));
  const gas = 0.75 + 0.15 * memory.skill - 0.04 * Math.max(-2, Math.min(3, lead));
  b.input({ x: Math.cos(angle) * gas, y: Math.sin(angle) * gas, boost: Math.random() < (lead < 0 ? 0.2 : 0.03) });
}
