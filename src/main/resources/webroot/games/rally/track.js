// The road, its gates, and who is where on it.
export const [W, H, ROAD] = [1900, 1500, 75];
export const [LAPS, GATES] = [3, 12];

/** The middle of the road, `laps` from the start line, and `out` from it toward the outside. */
export function road(laps, out = 0) {
  const turn = laps * 2 * Math.PI;
  const far = 390 + 70 * Math.cos(3 * turn) + 30 * Math.cos(2 * turn);
  return { x: W / 2 + Math.sin(turn) * (far * 1.3 + out), y: H / 2 - Math.cos(turn) * (far + out) };
}
export const LINE = Array.from({ length: 120 }, (_, i) => road(i / 120));

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const nextGate = (g, p) => road((passed(g, p) + 1) / GATES);
export const standings = (g) =>
  [...g.players].sort(
    (a, b) => passed(g, b) - passed(g, a) || distance(a, nextGate(g, a)) - distance(b, nextGate(g, b)),
  );

/** The gates that a car has passed. A latecomer starts a gate behind the last car. */
export function passed(g, { id }) {
  const others = g.players.map((p) => g.shared.gates[p.id]).filter(Number.isFinite);
  return g.shared.gates[id] ?? (g.now > g.startsAt && others.length ? Math.min(...others) - 1 : 0);
}

/** Whether the car is just over the line that runs across the road at that gate. */
export function isOver(car, gate) {
  const [line, behind, ahead] = [0, -0.01, 0.01].map((off) => road((gate + off) / GATES));
  return distance(car, line) < 2 * ROAD && distance(car, ahead) < distance(car, behind);
}
