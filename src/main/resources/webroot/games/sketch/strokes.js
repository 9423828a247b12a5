// A drawing is a plain list of {color, size, points}, with points as [x, y, x, y, …]. Only what it gains is sent.
export const [WIDTH, HEIGHT] = [800, 600];
export const COLORS = "#22223b #9a9aae #8d5a34 #ef3e4a #ff9330 #ffd93b #36b558 #5fcdf5 #3566e0 #f783c4 #fff".split(" ");
export const SIZES = [6, 16, 44];
export const MOST_POINTS_AT_ONCE = 100;

/** Lines, points and strokes all use ink. That keeps a drawing under 150 KB, and quick to paint on a phone. */
const [INK, INK_FOR_A_POINT, INK_FOR_A_STROKE] = [400_000, 25, 200];

function inkOf({ points }) {
  let ink = INK_FOR_A_STROKE + (INK_FOR_A_POINT * points.length) / 2;
  for (let i = 2; i < points.length; i++) ink += Math.abs(points[i] - points[i - 2]);
  return ink;
}

const isUpTo = (most, value) => Number.isInteger(value) && value >= 0 && value <= most;
const arePoints = (points) =>
  Array.isArray(points) &&
  points.length > 0 &&
  points.length <= 2 * MOST_POINTS_AT_ONCE &&
  points.length % 2 === 0 &&
  points.every((value, index) => isUpTo(index % 2 ? HEIGHT : WIDTH, value));

/** The drawing after an edit, or null if that cannot be made. The rules run this, and the drawer's page ahead of them. */
export function edited(strokes, edit) {
  const { type, color, size, points } = edit ?? {};
  if (type === "clear") return [];
  if (type === "undo") return strokes.slice(0, -1);
  if (!arePoints(points)) return null;
  const last = strokes.at(-1);
  let next;
  if (type === "start" && isUpTo(COLORS.length - 1, color) && isUpTo(SIZES.length - 1, size)) {
    next = [...strokes, { color, size, points }];
  } else if (type === "extend" && last) {
    next = [...strokes.slice(0, -1), { ...last, points: [...last.points, ...points] }];
  }
  return next && next.reduce((ink, stroke) => ink + inkOf(stroke), 0) <= INK ? next : null;
}
