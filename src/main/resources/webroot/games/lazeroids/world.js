// The figures and measures that every other file goes by.
export const TURN = 2 * Math.PI;
export const SHIP = { r: 13, thrust: 380, turn: 4.2, top: 400, reload: 0.22, shield: 4, respawn: 2 };
export const SHOT = { speed: 760, life: 1 };
/** By size. */
export const ROCKS = {
  1: { r: 15, points: 50, color: "#ff8ad8" },
  2: { r: 31, points: 25, color: "#a78bff" },
  3: { r: 60, points: 10, color: "#58c8ff" },
};
export const FIELD = { reach: 950, rocks: 25, life: 90, fade: 0.8, owned: 200 };
export const BOUNTY = { points: 200, life: 60 };

/** @type {import("roomhub").GameOptions["multiplayer"]} */
export const multiplayer = {
  dropIn: true,
  max: 1000,
  view: 1600,
  predict: true,
  player: {
    x: Number,
    y: Number,
    vx: Number,
    vy: Number,
    rot: [0, TURN],
    thrust: Boolean,
    alive: Boolean,
    shield: Boolean,
    paused: Boolean,
    score: Number,
  },
};

export const random = (lo, hi) => lo + Math.random() * (hi - lo);
export const clamp = (value, lo, hi) => Math.min(Math.max(value, lo), hi);
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const polar = (angle, length) => [Math.cos(angle) * length, Math.sin(angle) * length];
export const flies = (ship) => ship.alive && !ship.away && !ship.paused;
/** A new rock fades in and an old one out, and neither hurts meanwhile. Fragments are there at once. */
export const solidity = (rock) =>
  clamp(Math.min(rock.size < 3 ? 1 : rock.age / FIELD.fade, rock.life / FIELD.fade), 0, 1);

/** Times that only this page needs to know. */
export const clock = { began: 0, fired: 0, shieldEnds: 0, died: 0, strewn: 0, online: 0 };
