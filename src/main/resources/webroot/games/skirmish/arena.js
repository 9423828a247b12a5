// The ground and the measures that people and bots share.
export const [W, H, R] = [1800, 1300, 18];
export const [RANGE, SHOT_SPEED] = [460, 520];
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
export const foesOf = (view, { team }) => view.players.filter((p) => p.team !== team && alive(p));
