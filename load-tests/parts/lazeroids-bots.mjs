// Bots that play Lazeroids: they turn, thrust, coast, shoot, split rocks and die. Their `room` is room.js's, or a light one.
import { readFileSync } from "node:fs";

export const STEP_MS = 50;
/** About a screen between neighbours, which puts some seven ships in each one's view. */
const SPACING = 1100;
/** A bot that has strayed this far from its home turns back, which keeps the density steady. */
const LEASH = 450;
const SECONDS_BETWEEN_DEATHS = 30;

const world = readFileSync(new URL("../../src/main/resources/webroot/games/lazeroids/world.js", import.meta.url));
/** The game's own options and figures, so that bots and people can share a room. Node 20 takes a .js file for CommonJS. */
const { multiplayer, SHIP, SHOT, ROCKS, FIELD, TURN, random, distance } = await import(
  `data:text/javascript;base64,${world.toString("base64")}`
);

export { FIELD };
export const SPEC = { ...multiplayer, namespace: "lazeroids" };

/** The place of one of `count` bots, in a square round the origin. */
export function homeOf(index, count) {
  const side = Math.ceil(Math.sqrt(count));
  const along = (place) => (place - (side - 1) / 2) * SPACING;
  return { x: along(index % side), y: along(Math.floor(index / side)) };
}

const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
const polar = (angle, length) => [Math.cos(angle) * length, Math.sin(angle) * length].map(Math.round);

function addRock(room, size, from, gap) {
  const [[dx, dy], [vx, vy]] = [polar(random(0, TURN), gap), polar(random(0, TURN), random(20, 50) * (4 - size))];
  const [x, y] = [from.x + dx, from.y + dy].map(Math.round);
  room.spawn("rock", { x, y, vx, vy, vrot: random(-1.6, 1.6) / size, life: FIELD.life, size });
}

/** Picks what to do for the next second or two. Only here does a bot look around, which keeps it cheap. */
function plan({ room, home }, now) {
  const { me } = room;
  const until = now + random(1, 2.5);
  const rocks = room.things.filter((thing) => thing.kind === "rock" && distance(thing, me) < FIELD.reach);
  for (let i = 0; i < 3 && rocks.length + i < FIELD.rocks; i++) addRock(room, 3, me, random(220, FIELD.reach));
  if (Math.random() < (until - now) / SECONDS_BETWEEN_DEATHS) {
    room.spawn("wreck", { x: me.x, y: me.y, life: SHIP.respawn });
    me.set({ vx: 0, vy: 0, alive: false, thrust: false });
    return { until: now + SHIP.respawn };
  }
  if (!me.alive) me.set({ x: home.x + random(-300, 300), y: home.y + random(-300, 300), alive: true }, { snap: true });
  if (distance(me, home) > LEASH) {
    return { until, heading: bearing({ x: me.x + 2 * me.vx, y: me.y + 2 * me.vy }, home), burn: 0.6 };
  }
  const target = rocks.sort((a, b) => distance(a, me) - distance(b, me))[0];
  const dice = Math.random();
  if (target && dice < 0.55) return { until, heading: bearing(me, target), shots: 4, target };
  return dice < 0.8 ? { until, heading: random(0, TURN), burn: 0.4 } : { until };
}

async function smash(room, rock) {
  if (!(await room.remove(rock.id)).ok || room.closed) return;
  room.me.set({ score: room.me.score + ROCKS[rock.size].points });
  if (rock.size > 1) for (const gap of [10, 20]) addRock(room, rock.size - 1, rock, gap);
}

function step(bot, now, dt) {
  const { room } = bot;
  const { me } = room;
  if (!(now < bot.plan?.until)) bot.plan = plan(bot, now);
  if (!me.alive) return;
  const off = (((bot.plan.heading ?? me.rot) - me.rot + 2.5 * TURN) % TURN) - TURN / 2;
  const aimed = Math.abs(off) < 0.1;
  const thrust = aimed && bot.plan.burn > 0;
  if (thrust) bot.plan.burn -= dt;
  const [ax, ay] = polar(me.rot, thrust ? SHIP.thrust * dt : 0);
  const kept = Math.min(1, SHIP.top / Math.hypot(me.vx + ax, me.vy + ay));
  const [vx, vy] = [(me.vx + ax) * kept, (me.vy + ay) * kept];
  const rot = me.rot + Math.sign(off) * Math.min(Math.abs(off), SHIP.turn * dt);
  me.set({ x: me.x + vx * dt, y: me.y + vy * dt, vx, vy, rot, thrust });
  if (!aimed || !bot.plan.shots || now < bot.firedAt + SHIP.reload) return;
  bot.firedAt = now;
  const [x, y] = [me.x, me.y].map(Math.round);
  const [dx, dy] = polar(rot, SHOT.speed);
  room.spawn("shot", { x, y, vx: Math.round(vx) + dx, vy: Math.round(vy) + dy, life: SHOT.life, r: 3 });
  if (--bot.plan.shots === 0) smash(room, bot.plan.target);
}

/** Call its `step()` every `STEP_MS`. */
export function botIn(room, home) {
  const bot = { room, home, firedAt: 0 };
  let steppedAt = room.now;
  room.me.set(home);
  return {
    step() {
      const { now } = room;
      room.loop.step(now, () => step(bot, now, now - steppedAt));
      steppedAt = now;
    },
    moveTo(place) {
      bot.home = place;
      room.me.set(place, { snap: true });
    },
  };
}
