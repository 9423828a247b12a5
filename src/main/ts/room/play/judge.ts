import type { Json, Room } from "../api.ts";
import { isPromise } from "../state/json.ts";
import { ACCEPTED, PROMISED, REFUSED } from "../wire/messages.ts";
import { NO_PROMISES } from "./actions.ts";
import { report } from "./events.ts";
import type { Outbox } from "./outbox.ts";

/** Returns the outcome of one action. */
export type Judge = (from: string, name: string, data: Json) => number;

/** Runs `onAction` so that it takes effect whole or not at all. */
export function judgeBy(onAction: NonNullable<Room["onAction"]>, outbox: Outbox): Judge {
  return (...action) => {
    let outcome = REFUSED;
    outbox.openJournal();
    try {
      // An async one is not even begun, since what it wrote after an await could not be taken back.
      const isAsync = onAction.constructor.name === "AsyncFunction";
      const result = isAsync || onAction(...action);
      if (isAsync || isPromise(result)) {
        outcome = PROMISED;
        throw new TypeError(NO_PROMISES);
      }
      if (result !== false) outcome = ACCEPTED;
    } catch (error) {
      report(error);
    }
    outbox.journal.close(outcome === ACCEPTED);
    return outcome;
  };
}
