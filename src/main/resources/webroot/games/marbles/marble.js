// How a marble rolls, bumps and falls, whether a person or a bot steers it.
import { Quaternion, Vector3 } from "./three.js";

export const ISLAND = 10;
const PUSH = 24;
const DASH = 15;

export const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
export const onIsland = (p) => p.y === 0 && !p.away;
export const pushed = (p, hit) => ({ vx: p.vx + hit.vx, vz: p.vz + hit.vz });

/** At rest, near someone who is still on the island. */
export function startingPlace(g) {
  const spot = g.spawnNear({ keys: ["x", "z"], x: [-6, 6], z: [-6, 6], gap: 4, skip: (p) => !onIsland(p) });
  return { ...spot, y: 0, vx: 0, vz: 0, qx: 0, qy: 0, qz: 0, qw: 1 };
}

/** Whoever rolls into someone hands over their speed. The other page would see the hit too late to work it out. */
function bump(g, velocity) {
  for (const other of g.players) {
    if (other.id === g.me.id || !onIsland(other) || apart(other, g.me) > 2) continue;
    const toward = new Vector3(other.x - g.me.x || 0.01, 0, other.z - g.me.z).normalize();
    const speed = Math.max(0, velocity.dot(toward));
    velocity.addScaledVector(toward, -speed - 0.5);
    if (speed <= 1) continue;
    const hit = { id: other.id, vx: toward.x * speed, vz: toward.z * speed };
    g.fx("hit", hit);
    // A bot has no page to hear that, so the rules push it.
    if (g.isBot(other.id)) g.act("bump", hit);
  }
}

/** Rolls `g.me` for one step. `own` keeps the time of its next dash. */
export function roll(g, own, stick, dash, dt) {
  const { x, y, z, vx, vz, qx, qy, qz, qw } = g.me;
  const velocity = new Vector3(vx, 0, vz).multiplyScalar(1 - 2 * dt);
  const steering = new Vector3(stick.x, 0, stick.y);
  const falling = y < 0 || Math.hypot(x, z) > ISLAND + 0.4;
  if (falling && y === 0) g.act("fell");
  if (!falling) {
    velocity.addScaledVector(steering, PUSH * dt);
    bump(g, velocity);
    if (dash && g.now > (own.dashAt ?? 0) && steering.length()) {
      own.dashAt = g.now + 1.5;
      velocity.addScaledVector(steering.normalize(), DASH);
      g.fx("jump");
    }
  }
  if (velocity.length() < 0.05) velocity.set(0, 0, 0);
  // A ball of radius 1 turns by the distance that it rolls.
  const axle = new Vector3(velocity.z, 0, -velocity.x).normalize();
  const spin = new Quaternion().setFromAxisAngle(axle, velocity.length() * dt);
  const turned = spin.multiply(new Quaternion(qx, qy, qz, qw));
  g.me.set({ x: x + velocity.x * dt, z: z + velocity.z * dt, vx: velocity.x, vz: velocity.z });
  g.me.set({ y: falling ? y - Math.sqrt(4 - 60 * y) * dt : 0, qx: turned.x, qy: turned.y, qz: turned.z, qw: turned.w });
  if (y < -25) g.me.set(startingPlace(g), { snap: true });
}
