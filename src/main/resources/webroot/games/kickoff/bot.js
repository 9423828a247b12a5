// A bot only gives input, so `move` and `simulate` treat it like a person.
import { BALL, H, MOUTH, R, W } from "./pitch.js";

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const ahead = (from, angle, far) => ({ x: from.x + Math.cos(angle) * far, y: from.y + Math.sin(angle) * far });
const about = (spread) => (2 * Math.random() - 1) * spread;

/** Where to run and whether to kick: round the ball until it lies towards the goal, and then through it. */
function attack(me, ball, toGoal) {
  const toBall = bearing(me, ball);
  const off = Math.atan2(Math.sin(toGoal - toBall), Math.cos(toGoal - toBall));
  if (Math.abs(off) < 0.6) return { spot: ahead(ball, toGoal, R), kick: distance(me, ball) < 90 };
  const round = Math.sign(off) * Math.min(Math.abs(off), 1.2);
  return { spot: ahead(ball, toBall + round, -(R + BALL + 16)), kick: false };
}

function decide(b, skill) {
  const { me } = b;
  const { x, y, vx, vy } = b.shared.ball;
  const ball = { x: x + vx * 0.3 * skill, y: y + vy * 0.3 * skill };
  const home = { x: me.team ? W : 0, y: H / 2 };
  // A mate who stands still is not going for the ball.
  const mates = b.players.filter((p) => p.team === me.team && (p.input.x || p.input.y));
  const isMine = mates.every((p) => distance(p, ball) >= distance(me, ball));
  if (isMine || distance(me, ball) < 90)
    return attack(me, ball, bearing(ball, { x: W - home.x, y: H / 2 + about(MOUTH) }));
  return { spot: { x: home.x + 0.7 * (ball.x - home.x), y: H / 2 + 0.3 * (ball.y - H / 2) }, kick: false };
}

/** @param {import("roomhub").Bot} b */
export function bot(b) {
  const { me, memory } = b;
  memory.skill ??= Math.random();
  // It sticks to a plan for as long as a person takes to react.
  if (b.now > (memory.looksAt ?? 0)) {
    memory.plan = decide(b, memory.skill);
    memory.looksAt = b.now + 0.15 + 0.2 * Math.random();
  }
  const { spot, kick } = memory.plan;
  const push = b.shared.goal ? 0 : Math.min(0.65 + 0.2 * memory.skill, distance(me, spot) / 25);
  b.input({ ...ahead({ x: 0, y: 0 }, bearing(me, spot), push), kick });
}
