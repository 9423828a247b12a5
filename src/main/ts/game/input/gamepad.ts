import type { Point } from "../api";

const DEAD_ZONE = 0.2;
/** The cross of a standard gamepad. */
const UP = 12;
const DOWN = 13;
const LEFT = 14;
const RIGHT = 15;

function connected(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    // Plain http, or a frame whose portal withholds gamepads.
    return [];
  }
}

/** All gamepads as one: the directions that they hold, and whether a button is down on any. */
export function readGamepads(): { directions: Point[]; down(button: number): boolean } {
  const pads = connected();
  const down = (button: number) => pads.some((pad) => pad.buttons[button]?.pressed);
  const cross = { x: +down(RIGHT) - +down(LEFT), y: +down(DOWN) - +down(UP) };
  const sticks = pads.map(({ axes: [x = 0, y = 0] }) => ({ x, y }));
  return { directions: [cross, ...sticks].filter(({ x, y }) => Math.hypot(x, y) > DEAD_ZONE), down };
}
