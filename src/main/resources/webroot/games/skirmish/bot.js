// A bot moves by input and has the same gun as a person, but no help with its aim.
import { ahead, bearing, distance, foesOf, HILL, nearest, R, RANGE, ROCKS, SHOT_SPEED } from "./arena.js";

const about = (spread) => (2 * Math.random() - 1) * spread;

/** Whether a rock stands between the two. */
const isCovered = (me, foe) =>
  ROCKS.some(
    (rock) =>
      distance(me, rock) < distance(me, foe) &&
      distance(rock, ahead(me, bearing(me, foe), distance(me, rock))) < rock.r,
  );

/** Where to go: behind a rock for a moment after a hit, and otherwise to and fro on the hill. */
function spotFor(b, foe) {
  const { me, memory } = b;
  if (me.health < memory.health && Math.random() > memory.nerve) memory.hidesUntil = b.now + 2.5;
  memory.health = me.health;
  if (!foe || !(b.now < memory.hidesUntil)) return ahead(HILL, about(Math.PI), HILL.r);
  const rock = nearest(ROCKS, me);
  return ahead(rock, bearing(foe, rock), rock.r + 2 * R);
}

/** Aims at where the foe would be if it ran on. A nervous bot leads too little. */
function aimAt(foe, { me, memory }) {
  const lead = ((250 * distance(me, foe)) / SHOT_SPEED) * (0.4 + 0.6 * memory.nerve);
  return bearing(me, { x: foe.x + foe.input.x * lead, y: foe.y + foe.input.y * lead }) + about(0.2);
}

/** @param {import("roomhub").Bot} b */
export function bot(b) {
  const { me, memory } = b;
  memory.nerve ??= Math.random();
  // It acts a few times a second, and holds its stick in between.
  if (b.now < memory.actsAt) return b.input({ dash: false, fire: false });
  memory.actsAt = b.now + 0.3 + 0.4 * Math.random();

  const foe = nearest(
    foesOf(b, me).filter((p) => distance(p, me) < RANGE),
    me,
  );
  const spot = spotFor(b, foe);
  const heading = bearing(me, spot) + about(0.3);
  const hasShot = foe && !isCovered(me, foe);
  const angle = hasShot ? aimAt(foe, b) : heading;
  b.input({
    ...ahead({ x: 0, y: 0 }, heading, Math.min(0.8, distance(me, spot) / 120)),
    angle: Math.atan2(Math.sin(angle), Math.cos(angle)),
    dash: distance(me, spot) > 280 && Math.random() < 0.2,
    // It needs a moment to notice a foe who comes into view.
    fire: Boolean(hasShot && memory.hadShot),
  });
  memory.hadShot = hasShot;
}
