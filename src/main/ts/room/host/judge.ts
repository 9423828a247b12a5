import { isAsync, isPromise, NO_PROMISES } from "../../common/async.ts";
import type { Json, Room } from "../api.ts";
import { report } from "../state/events.ts";
import { ACCEPTED, PROMISED, REFUSED } from "../wire/messages.ts";

/** Returns the outcome of one action. */
export type Judge = (from: string, name: string, data: Json) => number;

/** Calls `onAction`, and turns what it does into an outcome. */
export function outcomeOf(onAction: NonNullable<Room["onAction"]>, action: Parameters<Judge>): number {
  try {
    const result = isAsync(onAction) ? Promise.resolve() : onAction(...action);
    if (!isPromise(result)) return result === false ? REFUSED : ACCEPTED;
    report(new TypeError(NO_PROMISES));
    return PROMISED;
  } catch (error) {
    report(error);
    return REFUSED;
  }
}
