import type { Spec } from "../api.ts";
import type { Source } from "../outbox/source.ts";
import { type Fields, fieldsOf } from "../state/fields.ts";

/** Nothing is drawn more than 0.8 s late. */
const HISTORY_MS = 1200;

/** What is fixed for the whole of a stay in a room. */
export interface Settings {
  readonly spec: Required<Spec>;
  readonly fields: Fields;
  readonly inputFields: Fields;
  readonly hasInput: boolean;
  readonly hasChoices: boolean;
  /** The client runs a game loop. Without one to tell, what a person's code sends counts as the person's doing. */
  readonly hasLoop: boolean;
  /** `predict` is on, and players have a speed to predict by. */
  readonly predicts: boolean;
  /** The room's frame period. Every part that depends on it is given this. */
  readonly frameMs: number;
  /** How far back the samples of each writer reach. */
  readonly historyMs: number;
  /** What holds the shared state where the rules run, if not a plain one. */
  readonly SharedSource?: typeof Source;
}

export function settingsOf(spec: Required<Spec>, hasLoop: boolean): Settings {
  const fields = fieldsOf(spec.player);
  const inputFields = fieldsOf(spec.input);
  const hasInput = Object.keys(inputFields).length > 0;
  const hasChoices = Object.keys(spec.choices).length > 0;
  const predicts = spec.predict && "vx" in fields && "vy" in fields;
  return {
    spec,
    fields,
    inputFields,
    hasInput,
    hasChoices,
    hasLoop,
    predicts,
    frameMs: 1000 / spec.rate,
    historyMs: HISTORY_MS,
  };
}
