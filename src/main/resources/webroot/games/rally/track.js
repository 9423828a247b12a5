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
/** Gate 0 is the start line, and the numbers run on through the laps. */
export const nextGate = (car) => road(car.gate / GATES);
export const standings = (g) =>
  [...g.players].sort((a, b) => b.gate - a.gate || distance(a, nextGate(a)) - distance(b, nextGate(b)));

/** Whether the spot is beyond the line that runs across the road at that gate. */
export const isBeyond = (spot, gate) =>
  distance(spot, road((gate + 0.01) / GATES)) < distance(spot, road((gate - 0.01) / GATES));
