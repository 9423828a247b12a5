// The motion of the benchmarks' standard room: round an ellipse of 300 by 200 units at one radian a second.

export const STANDARD_FIELDS = { x: Number, y: Number, angle: [0, 2 * Math.PI] };

export function onEllipse(seconds, phase) {
  return { x: 400 + 300 * Math.cos(seconds + phase), y: 300 + 200 * Math.sin(seconds + phase) };
}

export const playerAt = (seconds, phase) => ({
  ...onEllipse(seconds, phase),
  angle: (seconds + phase) % (2 * Math.PI),
});

export const THING_KEYS = Array.from({ length: 32 }, (_, index) => `t${index}`);

export const thingsAt = (seconds) =>
  Object.fromEntries(THING_KEYS.map((key, index) => [key, onEllipse(seconds, index / 5)]));
