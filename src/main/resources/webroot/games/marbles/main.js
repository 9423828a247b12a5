// Marbles roll over an island for gems. One that goes over the edge loses two. scene.js does the drawing.
import { drawScene, ISLAND } from "./scene.js";
import { Quaternion, Vector3 } from "./three.js";

const GOAL = 10;
const PUSH = 24;
const DASH = 15;

const apart = (a, b) => Math.hypot(a.x - b.x, a.z - b.z);
const onIsland = (p) => p.y === 0 && !p.away;

function newGem(g) {
  const [angle, far] = [Math.random() * 2 * Math.PI, Math.sqrt(Math.random()) * (ISLAND - 1.5)];
  const gem = { x: Math.cos(angle) * far, z: Math.sin(angle) * far };
  return g.players.some((p) => apart(p, gem) < 2) && Math.random() < 0.95 ? newGem(g) : gem;
}

/** Puts my marble near someone who is still on the island. */
function spawn(g) {
  const spot = g.spawnNear({ keys: ["x", "z"], x: [-6, 6], z: [-6, 6], gap: 4, skip: (p) => !onIsland(p) });
  g.me.set({ ...spot, y: 0, vx: 0, vz: 0, qx: 0, qy: 0, qz: 0, qw: 1 }, { snap: true });
}

/** Whoever rolls into someone hands over their speed. The other page would see the hit too late to work it out. */
function bump(g, velocity) {
  for (const other of g.players) {
    if (other.id === g.me.id || !onIsland(other) || apart(other, g.me) > 2) continue;
    const toward = new Vector3(other.x - g.me.x || 0.01, 0, other.z - g.me.z).normalize();
    const speed = Math.max(0, velocity.dot(toward));
    velocity.addScaledVector(toward, -speed - 0.5);
    if (speed > 1) g.fx("hit", { id: other.id, vx: toward.x * speed, vz: toward.z * speed });
  }
}

let dashAt = 0;

Game({
  title: "Marbles",
  canvas: false,
  buttons: [{ id: "dash", label: "Dash", key: "Space" }],
  multiplayer: {
    countdown: 3,
    // x, y, z and the quaternion's four are interpolated on other screens.
    player: { x: Number, y: Number, z: Number, vx: Number, vz: Number, qx: Number, qy: Number, qz: Number, qw: Number },
  },

  setup(g) {
    dashAt = 0;
    // After a reload my fields are as they were, so the marble rolls on, or falls on.
    if (!Math.hypot(g.me.qx, g.me.qy, g.me.qz, g.me.qw)) spawn(g);
    g.shared.set({ gems: [newGem(g), newGem(g)], score: {} });
  },

  update(g, dt) {
    const { x, y, z, vx, vz, qx, qy, qz, qw } = g.me;
    const velocity = new Vector3(vx, 0, vz).multiplyScalar(1 - 2 * dt);
    const steering = new Vector3(g.axis().x, 0, g.axis().y);
    const falling = y < 0 || Math.hypot(x, z) > ISLAND + 0.4;
    if (falling && y === 0) g.act("fell");
    if (!falling) {
      velocity.addScaledVector(steering, PUSH * dt);
      bump(g, velocity);
      if (g.pressed("dash") && g.now > dashAt && steering.length()) {
        dashAt = g.now + 1.5;
        velocity.addScaledVector(steering.normalize(), DASH);
        g.fx("jump");
      }
    }
    if (velocity.length() < 0.05) velocity.set(0, 0, 0);
    // A ball of radius 1 turns by the distance that it rolls.
    const axle = new Vector3(velocity.z, 0, -velocity.x).normalize();
    const roll = new Quaternion().setFromAxisAngle(axle, velocity.length() * dt);
    const turned = roll.multiply(new Quaternion(qx, qy, qz, qw));
    g.me.set({ x: x + velocity.x * dt, z: z + velocity.z * dt, vx: velocity.x, vz: velocity.z });
    g.me.set({
      y: falling ? y - Math.sqrt(4 - 60 * y) * dt : 0,
      qx: turned.x,
      qy: turned.y,
      qz: turned.z,
      qw: turned.w,
    });
    if (y < -25) spawn(g);
  },

  host(g) {
    if (!g.online && g.players.length > 1) return; // cut off: the others have a new host
    for (const [index, gem] of g.shared.gems.entries()) {
      const finder = g.players.find((p) => onIsland(p) && apart(p, gem) < 1.6);
      if (!finder) continue;
      const count = (g.shared.score[finder.id] ?? 0) + 1;
      const gems = g.shared.gems.map((old, at) => (at === index ? newGem(g) : old));
      g.shared.set({ gems, score: { [finder.id]: count } }, { snap: true });
      g.fx("coin");
      if (count === GOAL) return g.gameOver(finder.id);
    }
  },

  onAction(g, from) {
    g.shared.set({ score: { [from]: Math.max(0, (g.shared.score[from] ?? 0) - 2) } });
    g.fx("lose");
  },

  onFx(g, _from, name, data) {
    g.sound(name, { volume: 0.5 });
    if (name === "hit" && data.id === g.me.id) g.me.set({ vx: g.me.vx + data.vx, vz: g.me.vz + data.vz });
  },

  frame: (g) => drawScene(g, GOAL),
});
