import type { Point } from "../api.ts";

const DEAD_ZONE = 0.2;
/** An axis that rests this far out is a pedal, a throttle or no control at all. */
const FAR = 0.5;
/** An axis that stays within this is still. */
const NOISE = 0.1;
/** Milliseconds of stillness that make a place the axis's rest: one nearer to the centre, and one further out. */
const SETTLES_IN = 1000;
const SETTLES_OUT = 30_000;
/** The cross of a standard gamepad. */
const UP = 12;
const DOWN = 13;
const LEFT = 14;
const RIGHT = 15;

const { abs, hypot } = Math;

/** Learns where an axis is when nobody touches it, starting from where it is first seen. */
class Axis {
  #stillAt: number;
  #stillSince: number;

  constructor(
    public rest: number,
    now: number,
  ) {
    this.#stillAt = rest;
    this.#stillSince = now;
  }

  /** `sprung`: it is known to be a stick's, which returns to the centre. */
  read(value: number, sprung: boolean, now: number): number {
    if (abs(value - this.#stillAt) > NOISE) {
      this.#stillAt = value;
      this.#stillSince = now;
    }
    const settles = abs(value) < abs(this.rest) - NOISE ? SETTLES_IN : SETTLES_OUT;
    if (now - this.#stillSince > settles && !(sprung && abs(value) >= FAR)) this.rest = value;
    if (sprung && abs(this.rest) >= FAR && abs(value - this.rest) >= FAR) this.rest = 0;
    return abs(this.rest) < FAR ? value : 0;
  }
}

interface Device {
  axes: [Axis, Axis];
  /** For each button that has been seen up, whether it is down. The others may be switches, or jammed. */
  buttons: boolean[];
}

export function connectedPads(): (Gamepad | null)[] {
  try {
    return [...navigator.getGamepads()];
  } catch {
    // Plain http, or a frame whose portal withholds gamepads.
    return [];
  }
}

/** All gamepads as one. Only what has moved since a device was first seen counts. */
export class Gamepads {
  #devices = new Map<string, Device>();

  /** `down` and `fresh` hold the numbers of the buttons that are down, and that were not at the last reading. */
  read(pads: readonly (Gamepad | null)[], now: number) {
    const known = this.#devices;
    this.#devices = new Map();
    const down = new Set<number>();
    const fresh = new Set<number>();
    let direction: Point = { x: 0, y: 0 };
    // The strongest, not the sum: a driver may list one pad twice.
    const offer = (x: number, y: number) => {
      if (hypot(x, y) > Math.max(DEAD_ZONE, hypot(direction.x, direction.y))) direction = { x, y };
    };

    for (const [slot, pad] of pads.entries()) {
      if (!pad || pad.connected === false) continue;
      const [rawX = 0, rawY = 0] = pad.axes;
      const device = known.get(slot + pad.id) ?? { axes: [new Axis(rawX, now), new Axis(rawY, now)], buttons: [] };
      this.#devices.set(slot + pad.id, device);
      const { buttons, axes } = device;
      for (const [index, { pressed }] of pad.buttons.entries()) {
        if (pressed && buttons[index] === false) fresh.add(index);
        if (!pressed || index in buttons) buttons[index] = pressed;
        if (buttons[index]) down.add(index);
      }
      const standard = pad.mapping !== "";
      const way = (plus: number, minus: number) => +!!buttons[plus] - +!!buttons[minus];
      if (standard) offer(way(RIGHT, LEFT), way(DOWN, UP));
      const x = axes[0].read(rawX, standard, now);
      const y = axes[1].read(rawY, standard, now);
      if (hypot(x && x - axes[0].rest, y && y - axes[1].rest) > DEAD_ZONE) offer(x, y);
    }
    return { direction, down, fresh };
  }
}
