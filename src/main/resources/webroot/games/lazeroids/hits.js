// Where rocks come from, what my shots hit, and what hits me.
import { BOUNTY, clock, distance, FIELD, flies, polar, ROCKS, random, SHIP, solidity, TURN } from "./world.js";

/** Seconds without a link after which this page stops waiting for the hub. */
const CUT_OFF = 3;

function addRock(g, size, from, angle, gap) {
  if (g.things.filter(({ owner }) => owner === g.me.id).length >= FIELD.owned) return;
  const [dx, dy] = polar(angle, gap);
  const [vx, vy] = polar(size < 3 ? angle : random(0, TURN), random(20, 50) * (4 - size)).map(Math.round);
  const [x, y] = [from.x + dx, from.y + dy].map(Math.round);
  g.spawn("rock", { x, y, vx, vy, vrot: random(-1.6, 1.6) / size, life: FIELD.life, size });
}

/** Ships that fly together share the work, or each would fill the same gap. */
export function strewRocks(g) {
  clock.strewn = g.now;
  const close = (other) => distance(other, g.me) < FIELD.reach;
  const missing = FIELD.rocks - g.things.filter((thing) => thing.kind === "rock" && close(thing)).length;
  const crew = g.players.filter((ship) => ship.near && flies(ship) && close(ship)).length || 1;
  const share = Math.floor(Math.min(missing / 2, 8) / crew + Math.random());
  for (let i = 0; i < share; i++) addRock(g, 3, g.me, random(0, TURN), random(220, FIELD.reach));
}

/** Of all who hit a rock, the hub tells one that it was theirs, and that one splits it. A page that is cut off plays alone. */
async function smash(g, rock, points) {
  const verdict = g.remove(rock.id);
  if (g.now < clock.online + CUT_OFF && !(await verdict).ok) return;
  g.me.set({ score: g.me.score + points });
  const angle = random(0, TURN);
  const smaller = rock.size - 1;
  if (smaller) for (const side of [0, random(2.4, 3.9)]) addRock(g, smaller, rock, angle + side, ROCKS[smaller].r);
}

/** `g.firstHit` follows a shot's whole path, so one from close by counts though it arrives here already past me. */
export function judgeHits(g, things) {
  const { me } = g;
  const shots = things.filter(({ kind }) => kind === "shot");
  const rocks = things
    .filter((thing) => thing.kind === "rock" && ROCKS[thing.size] && solidity(thing) === 1)
    .map((rock) => ({ ...rock, r: ROCKS[rock.size].r }));
  for (const shot of shots.filter(({ owner }) => owner === me.id)) {
    const rock = g.firstHit(shot, rocks);
    if (!rock) continue;
    g.hit(shot);
    rocks.splice(rocks.indexOf(rock), 1);
    smash(g, rock, ROCKS[rock.size].points);
  }
  if (!flies(me) || me.shield) return;
  const reachesMe = (shot) => g.firstHit(shot, [me], SHIP.r) && g.firstHit(shot, [me, ...rocks], SHIP.r) === me;
  const shot = shots.find((each) => each.owner !== me.id && reachesMe(each));
  const rock = rocks.find((each) => distance(each, me) < 0.85 * each.r + SHIP.r);
  const inMyWay = (ship) =>
    ship.near && ship.id !== me.id && flies(ship) && !ship.shield && distance(ship, me) < 1.7 * SHIP.r;
  const rammed = g.online ? g.players.find(inMyWay) : undefined;
  // The other page may never see the two ships touch, so the wreck tells it.
  const wasRammed = things.some((thing) => thing.kind === "wreck" && thing.rammed === me.id);
  if (!shot && !rock && !rammed && !wasRammed) return;
  if (rock) smash(g, rock, 0);
  if (shot) {
    g.hit(shot);
    g.spawn("bounty", { x: me.x, y: me.y, life: BOUNTY.life, to: shot.owner });
  }
  // A thing and not an effect, so that only those nearby are sent it.
  g.spawn("wreck", { x: me.x, y: me.y, life: SHIP.respawn, rammed: rammed?.id });
  me.set({ vx: 0, vy: 0, alive: false, thrust: false });
  clock.died = g.now;
}

/** A thing is removed only once, so a kill pays once, even to a page that reloads. */
export function collectBounties(g, things) {
  for (const { id } of things.filter(({ kind, to }) => kind === "bounty" && to === g.me.id)) {
    g.remove(id).then(({ ok }) => {
      if (!ok) return;
      g.me.set({ score: g.me.score + BOUNTY.points });
      g.sound("coin");
    });
  }
}
