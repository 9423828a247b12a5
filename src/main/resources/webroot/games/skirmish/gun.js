// Shots. A page could fire `g.shoot` from anywhere and as often as it liked, so here the rules make them from input.
import { ahead, distance, foesOf, R, RANGE, ROCKS, SHOT_SPEED } from "./arena.js";

export const [SHOT_R, RELOAD] = [5, 0.3];

/** The shot that leaves this player's gun. */
export const shotOf = ({ id, team, x, y, angle, firedAt }) => ({ by: id, team, x, y, angle, firedAt });
export const placeOf = (shot, age) => ahead(shot, shot.angle, R / 2 + SHOT_SPEED * age);
export const isSpent = (age) => SHOT_SPEED * age > RANGE;
/** The rock or the player that a shot of that age touches. */
export const struckBy = (shot, age, players, radius = R) =>
  [...ROCKS, ...players].find((target) => distance(target, placeOf(shot, age)) < (target.r ?? radius) + SHOT_R);

/** The shots that count. Only the rules have them. */
const flying = new Set();
export const clearShots = () => flying.clear();

/** Launches what `move` has fired, moves all shots on, and calls `onHit` for each that strikes a foe. */
export function flyShots(g, dt, onHit) {
  for (const p of g.players.filter((p) => p.firing)) {
    flying.add({ ...shotOf(p), age: 0 });
    g.setPlayer(p.id, { firing: false });
  }
  for (const shot of flying) {
    // The shot and the foes are where the shooter's screen had them at their last input, up to half a second ago.
    const seenAge = Math.max(g.player(shot.by)?.movedAt ?? 0, g.now - 0.5) - shot.firedAt;
    const foes = foesOf(g.seenBy(shot.by), shot);
    // A screen draws about a step after its last input, and a graze goes to the shooter.
    while (flying.has(shot) && shot.age < seenAge + 1.5 * dt) {
      const struck = struckBy(shot, shot.age, foes, R + 2);
      shot.age += dt;
      if (struck || isSpent(shot.age)) flying.delete(shot);
      if (struck?.health) onHit(shot, struck);
    }
  }
}
