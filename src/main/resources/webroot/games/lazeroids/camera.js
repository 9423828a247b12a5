import { SHIP } from "./world.js";

/** CSS pixels that the touch pad and the buttons take from a corner. */
const THUMBS = 175;
let touched = globalThis.matchMedia?.("(pointer: coarse)").matches;
globalThis.addEventListener?.("touchstart", () => {
  touched = true;
});

/** `x` and `y` are the middle of the part of the view in which the ship may fly. */
export const camera = { x: 0, y: 0, left: { x: 0, y: 0 }, wide: false };

/** The view stands still until the ship reaches its edge, then swoops three quarters of a screen that way. */
export function moveCamera(g) {
  if (g.pressed("zoom")) {
    camera.wide = !camera.wide;
    if (!camera.wide) camera.left = { x: g.me.x - camera.x, y: g.me.y - camera.y };
    g.sound({ freq: camera.wide ? 700 : 250, to: camera.wide ? 250 : 700, duration: 0.25 }, { volume: 0.6 });
  }
  // Every screen shows about as much of the world.
  const normal = Math.max(0.62, Math.sqrt((g.el.clientWidth * g.el.clientHeight) / (1280 * 720)));
  g.camera.zoom = camera.wide ? normal / 2 : normal;
  const { w, h } = g.camera.view;
  // The ship keeps above the thumbs on an upright screen, and between them on a wide one.
  const thumbs = touched ? THUMBS / g.camera.zoom : 0;
  const [beside, below] = w > 1.3 * h ? [thumbs, 0] : [0, thumbs];
  for (const [axis, span] of Object.entries({ x: w - 2 * beside, y: h - below })) {
    const off = g.me[axis] - camera[axis];
    if (!camera.left[axis] && Math.abs(off) > span / 2 - 2 * SHIP.r) camera.left[axis] = Math.sign(off) * 0.75 * span;
    const step = camera.left[axis] / 8;
    camera[axis] += step;
    camera.left[axis] -= step;
    if (Math.abs(camera.left[axis]) * g.camera.zoom <= 3) camera.left[axis] = 0;
  }
  g.camera.follow(camera.x, camera.y + below / 2);
}
