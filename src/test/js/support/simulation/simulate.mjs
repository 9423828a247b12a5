import { sleep } from "../../../../../tools/harness/clients.mjs";
import { diceFor } from "./dice.mjs";
import { KINDS, SimulatedRoom } from "./simulated-room.mjs";

const ROOMS_OF_EACH_KIND = 4;
/** The pace of play. No check depends on it. */
const STEP_MS = 15;
const STEPS = { beforeFault: 100, duringFault: 100, afterFault: 60 };

/**
 * Plays many rooms at once on `hubs`, in one round for each of their faults, and resolves to a Map of how often each
 * kind of thing came about. The seed fixes what is drawn at each step; what a step finds depends on real timing.
 */
export async function simulate(hubs, seed) {
  const tally = new Map();
  const rooms = Object.keys(KINDS).flatMap((kind) =>
    Array.from({ length: ROOMS_OF_EACH_KIND }, (_, index) => {
      return new SimulatedRoom({ seed, name: `${kind} ${index}`, kind, front: hubs.front, tally });
    }),
  );

  const inEach = (run) =>
    Promise.all(
      rooms.map(async (room) => {
        try {
          await run(room);
        } catch (error) {
          const summary = `Seed ${seed}, room "${room.name}": ${error.message}`;
          throw new Error(`${summary}\n\n${room.history.log}\n\n${hubs.logs()}\n\n${summary}`, { cause: error });
        }
      }),
    );

  async function play(steps) {
    for (let step = 0; step < steps; step++) {
      await inEach((room) => room.step());
      await sleep(STEP_MS);
    }
  }

  /** A process that is starting must not be left behind when play fails. */
  async function during(change, run) {
    const failure = (await Promise.allSettled([change, run()])).find(({ status }) => status === "rejected");
    if (failure) throw failure.reason;
  }

  const dice = diceFor(seed);
  try {
    await inEach((room) => room.open());
    for (const fault of hubs.faults(dice)) {
      await inEach((room) => room.begin());
      await play(STEPS.beforeFault);
      await inEach((room) => room.history.note(`=== ${fault.name}`));
      await during(fault.strike(), () => play(STEPS.duringFault));
      await during(fault.recover(), async () => {
        await inEach((room) => room.connected());
        await play(STEPS.afterFault);
        await inEach((room) => room.audit());
      });
    }
    await inEach((room) => room.finish());
    return tally;
  } finally {
    for (const room of rooms) room.close();
  }
}
