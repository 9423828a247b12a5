// A bot holds a stick and a boost button, and `drive` does the rest.
import { drive, newCar } from "./car.js";
import { distance, GATES, passed, road } from "./track.js";

/** A point of the road some way ahead, but never far beyond the next gate: a car that misses one turns back for it. */
function lookAhead(me, crossed, lane) {
  let gate = crossed + 1.5;
  while (gate > crossed + 0.5 && distance(me, road(gate / GATES)) > 230) gate -= 0.1;
  return road(gate / GATES, lane);
}

/** @param {import("roomhub").Bot} b */
export function bot(b, dt) {
  const { me, memory } = b;
  memory.car ??= newCar(b);
  memory.skill ??= Math.random();
  const { car, skill } = memory;
  if (b.now > (memory.looksAt ?? 0)) {
    const point = lookAhead(me, car.crossed, (Math.random() - 0.5) * 110);
    const angle = Math.atan2(point.y - me.y, point.x - me.x);
    // It eases off ahead of the best person and tries harder behind, which keeps a race close.
    const lead = car.crossed - Math.max(...b.players.filter((p) => !b.isBot(p.id)).map((p) => passed(b, p)));
    const gas = 0.75 + 0.15 * skill - 0.04 * Math.max(-2, Math.min(3, lead));
    memory.stick = { x: Math.cos(angle) * gas, y: Math.sin(angle) * gas };
    memory.boost = Math.random() < (lead < 0 ? 0.2 : 0.03);
    memory.looksAt = b.now + 0.12 + 0.2 * Math.random();
  }
  drive(b, car, memory.stick, memory.boost, dt);
}
