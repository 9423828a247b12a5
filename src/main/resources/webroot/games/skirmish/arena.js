// The ground and the gun, which people and bots share.
export const [W, H, R] = [1800, 1300, 18];
export const [RANGE, SHOT_SPEED, RELOAD] = [460, 520, 0.3];
export const HILL = { x: W / 2, y: H / 2, r: 130 };
export const ROCKS = Array.from({ length: 18 }, (_, i) => {
  const [angle, far] = [((i + 0.5) * Math.PI) / 9, [290, 560, 450][i % 3]];
  return { x: W / 2 + Math.cos(angle) * far * 1.3, y: H / 2 + Math.sin(angle) * far, r: [38, 64, 50][i % 3] };
});

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const bearing = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
export const ahead = ({ x, y }, angle, far) => ({ x: x + Math.cos(angle) * far, y: y + Math.sin(angle) * far });
export const nearest = (list, to) => [...list].sort((a, b) => distance(a, to) - distance(b, to))[0];
export const alive = (p) => !p.away && p.health > 0;
export const foesOf = (g, id) => g.players.filter((p) => p.team !== g.player(id)?.team && alive(p));

/** Fires for `g.me`, unless the gun is still loading. Says whether it did. */
export function fire(g, gun, angle) {
  if (!alive(g.me) || g.now < gun.firedAt + RELOAD) return false;
  gun.firedAt = g.now;
  const [vx, vy] = [Math.cos(angle) * SHOT_SPEED, Math.sin(angle) * SHOT_SPEED];
  g.shoot({ ...ahead(g.me, angle, R / 2), vx, vy, life: 0.9, r: 5 });
  return true;
}
