// Every light room moves alike, so what a seat sends at each step is encoded once for all rooms.
import { playerAt, thingsAt } from "../../tools/harness/standard-room.mjs";

export const SEATS = 8;
/** How often a second pages write and frames go out. It is in the environment, so that threads and servers share it. */
export const RATE = Number(process.env.LOAD_RATE ?? 20);
export const STEP_MS = 1000 / RATE;
/** A page's timer is a little uneven. Perfectly even steps would flatter a codec that sends differences. */
const JITTER_MS = 2;

export const writeAt = (seconds, seat, refereed) => ({
  player: playerAt(seconds, seat),
  things: seat === 0 && !refereed ? thingsAt(seconds) : undefined,
});

/** A function from a step's number to `encode(seconds)`, which is called once for each step, in order. */
export function tape(encode) {
  const steps = [];
  return (step) => {
    while (steps.length <= step) steps.push(encode((steps.length * STEP_MS + Math.random() * JITTER_MS) / 1000));
    return steps[step];
  };
}

export const forEachSeat = (make) => Array.from({ length: SEATS }, (_, seat) => make(seat));
