// The inputs of people who play the examples well.
import { exampleGame, exampleModule } from "../../../../tools/harness/screenless-page.mjs";

/** The stick that leads there. */
export function towards(from, to) {
  const far = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return { x: (to.x - from.x) / far, y: (to.y - from.y) / far };
}

export const { GATES, ROAD, road } = exampleModule("rally", "track.js");
const rally = exampleGame("rally");
export const race = (car, out = 0) => ({ ...towards(car, road((car.gate + 0.3) / GATES, out)), boost: true });

/** Drives with Rally's own `move`, until a lap has a time. `steps` is how many inputs that lap took. */
export function rehearse(start, steer, most = 2000) {
  const inputs = [];
  let car = start;
  let lapAt;
  while (!car.lap && inputs.length < most) {
    inputs.push(steer(car));
    car = { ...car, ...rally.move({ now: inputs.length / 60 }, { ...car, input: inputs.at(-1) }, 1 / 60) };
    car.reload = Math.max(0, car.reload);
    if (car.gate) lapAt ??= inputs.length;
  }
  return { car, inputs, steps: inputs.length - lapAt };
}

const { H, W } = exampleModule("kickoff", "pitch.js");
export const stepAside = ({ me }) => ({ x: 0, y: me.y > H / 2 ? 1 : -1 });
/** Gets behind the ball and drives it into the goal on the right. */
export const strike = (g) => {
  const { ball, goal } = g.shared;
  const way = towards(ball, { x: W, y: H / 2 });
  const toBall = towards(g.me, ball);
  const lined = way.x * toBall.x + way.y * toBall.y;
  if (goal) return { x: 0, y: 0, kick: false };
  if (lined > 0.97) return { ...toBall, kick: true };
  const side = lined < 0 ? 60 * (Math.sign(way.x * toBall.y - way.y * toBall.x) || 1) : 0;
  const behind = { x: ball.x - 50 * way.x + side * way.y, y: ball.y - 50 * way.y - side * way.x };
  return { ...towards(g.me, behind), kick: false };
};
