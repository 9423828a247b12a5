// How a car starts and drives, with a person or a bot at the wheel.
import { distance, GATES, isOver, LINE, passed, ROAD, road } from "./track.js";

export const BOOST_EVERY = 3;

/** What only the driver needs to know. `crossed` runs ahead of the host's count of its gates. */
export const newCar = (g) => ({ vx: 0, vy: 0, boostedAt: -BOOST_EVERY, crossed: passed(g, g.me) });

/** The player's place on a grid behind their last gate. */
export function gridPlace(g, player) {
  const place = g.players.findIndex((p) => p.id === player.id);
  const laps = passed(g, player) / GATES - 0.012 - 0.016 * Math.floor(place / 2);
  const [here, there] = [laps, laps + 0.01].map((at) => road(at, place % 2 ? 28 : -28));
  return { ...here, angle: Math.atan2(there.y - here.y, there.x - here.x) };
}

/** Drives `g.me` for one step. For a bot, `g.sound` does nothing. */
export function drive(g, car, stick, boost, dt) {
  if (boost && g.now > car.boostedAt + BOOST_EVERY) {
    car.boostedAt = g.now;
    g.sound({ type: "noise", freq: 300, to: 2500, duration: 0.7 });
  }
  const boosting = g.now < car.boostedAt + 0.7;
  const gas = Math.hypot(stick.x, stick.y);
  const off = Math.atan2(stick.y, stick.x) - g.me.angle;
  const angle = g.me.angle + Math.atan2(Math.sin(off), Math.cos(off)) * gas * 7 * dt;
  const onRoad = LINE.some((point) => distance(point, g.me) < ROAD);
  const speed = (boosting ? 850 : 470 * gas) * (onRoad ? 1 : 0.45);
  // The velocity only follows the nose, which is what makes a car slide.
  car.vx += (Math.cos(angle) * speed - car.vx) * 3.5 * dt;
  car.vy += (Math.sin(angle) * speed - car.vy) * 3.5 * dt;
  g.me.set({ x: g.me.x + car.vx * dt, y: g.me.y + car.vy * dt, angle, boosting });

  // Actions arrive once and in order, so the car need not wait for an answer before the next gate.
  car.crossed = Math.max(car.crossed, passed(g, g.me));
  if (!isOver(g.me, car.crossed + 1)) return;
  g.sound(++car.crossed % GATES ? "click" : "coin");
  g.act("gate", car.crossed).then(({ ok }) => {
    if (!ok) car.crossed = passed(g, g.me);
  });
}
