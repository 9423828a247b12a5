import { STEP_MS } from "../../common/frame-period.ts";
import { stepAt } from "../outbox/inputs.ts";
import type { Session } from "../session/session.ts";
import type { Prediction } from "./prediction.ts";

const MAX_CATCH_UP = 6;

/** Steps by a timer, for a client with input and no game loop. Returns a function that runs those that are due now. */
export function stepByTimer({ link, replica, outbox, host, events }: Session, prediction: Prediction): () => void {
  let last = 0;
  const catchUp = () => {
    const now = stepAt(link.now());
    const { phase, startsAt } = replica.facts;
    last = phase === "playing" ? Math.max(last, now - MAX_CATCH_UP, stepAt(startsAt)) : now;
    while (last < now && outbox.stepTime === undefined) {
      const time = ++last * STEP_MS;
      outbox.step(time, () => {
        prediction.advance(time, replica.plays && !prediction.waits(time));
        if (host.term) events.emit("step");
      });
    }
  };
  const timer = setInterval(catchUp, STEP_MS / 2);
  events.on("close", () => clearInterval(timer));
  return catchUp;
}
