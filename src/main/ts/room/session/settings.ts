import { DEFAULT_FRAME_MS } from "../../common/frame-period.ts";
import type { Spec } from "../api.ts";
import { type Fields, fieldsOf } from "../state/fields.ts";

/** What is fixed for the whole of a stay in a room. */
export interface Settings {
  readonly spec: Required<Spec>;
  readonly fields: Fields;
  /** The client runs a game loop. Without one to tell, what a person's code sends counts as the person's doing. */
  readonly hasLoop: boolean;
  /** `predict` is on, and players have a speed to predict by. */
  readonly predicts: boolean;
  /** The room's frame period. Every part that depends on it is given this. */
  readonly frameMs: number;
}

export function settingsOf(spec: Required<Spec>, hasLoop: boolean): Settings {
  const fields = fieldsOf(spec);
  const predicts = spec.predict && "vx" in fields && "vy" in fields;
  return { spec, fields, hasLoop, predicts, frameMs: DEFAULT_FRAME_MS };
}
