// My own ship.
import { camera } from "./camera.js";
import { clamp, clock, flies, polar, SHIP, SHOT, TURN } from "./world.js";

export function launch(g) {
  const inCompany = g.players.some((ship) => ship.id !== g.me.id && flies(ship));
  const { x, y } = inCompany ? g.spawnNear({ gap: 280, skip: (ship) => !flies(ship) }) : g.me;
  g.me.set({ x, y, vx: 0, vy: 0, rot: 0.75 * TURN, alive: true, shield: true }, { snap: true });
  Object.assign(camera, { x, y, left: { x: 0, y: 0 } });
  clock.shieldEnds = g.now + SHIP.shield;
}

/** A hidden page judges no hits, so its ship stops and is out of play. It comes back with a second of shield. */
export function pauseIfHidden(g) {
  const paused = !!globalThis.document?.hidden;
  if (paused === g.me.paused) return;
  g.me.set({ paused, vx: 0, vy: 0, thrust: false, shield: true });
  clock.shieldEnds = Math.max(clock.shieldEnds, g.now + 1);
}

/** Keys turn and thrust. A stick or the touch pad points where to go. */
function controls(g, dt) {
  const { x, y } = g.axis();
  const onKeys = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "KeyA", "KeyD", "KeyW", "KeyS"].some(g.key);
  if (onKeys || (!x && !y)) return { turn: Math.sign(x) * SHIP.turn * dt, thrust: y < 0, brake: y > 0 };
  const off = ((Math.atan2(y, x) - g.me.rot + 2.5 * TURN) % TURN) - TURN / 2;
  const most = 1.6 * SHIP.turn * dt;
  return { turn: clamp(off, -most, most), thrust: Math.hypot(x, y) > 0.9 && Math.abs(off) < 1, brake: false };
}

export function fly(g, dt) {
  const { me } = g;
  const { turn, thrust, brake } = controls(g, dt);
  const [ax, ay] = polar(me.rot, thrust ? SHIP.thrust * dt : 0);
  const speed = Math.hypot(me.vx + ax, me.vy + ay);
  const kept = speed && clamp(speed - (brake ? SHIP.thrust * dt : 0), 0, SHIP.top) / speed;
  const [vx, vy] = [(me.vx + ax) * kept, (me.vy + ay) * kept];
  const shield = g.now < clock.shieldEnds;
  me.set({ x: me.x + vx * dt, y: me.y + vy * dt, vx, vy, rot: me.rot + turn, thrust, shield });

  if (g.button("fire") && g.now > clock.fired + SHIP.reload) {
    clock.fired = g.now;
    const [dx, dy] = polar(me.rot, 1);
    // Whole numbers take fewer bytes.
    const shot = [me.x + dx * 18, me.y + dy * 18, vx + dx * SHOT.speed, vy + dy * SHOT.speed].map(Math.round);
    g.shoot({ x: shot[0], y: shot[1], vx: shot[2], vy: shot[3], life: SHOT.life, r: 3 });
  }
}
