import type { JsonObject } from "../api.ts";
import type { Fields } from "../state/fields.ts";
import { unite } from "../state/mask.ts";
import type { Sample } from "../wire/messages.ts";
import { blend } from "./blend.ts";

/** More than an honest writer makes in the time that they are kept for. */
const MAX_SAMPLES = 100;
const MAX_EXTRAPOLATION_MS = 100;
/** A writer that moves again this soon had not stopped: it only writes seldom. */
const SLOW_WRITER_MS = 250;

/** The recent samples of one writer. Trees are persistent, so a sample costs a pointer. */
export class SampleBuffer {
  #samples: Sample[];
  #drawnAt = -Infinity;
  readonly #historyMs: number;
  readonly #fields: Fields | undefined;

  /** `fields` is given when the writer is a player. */
  constructor(first: Sample, historyMs: number, fields?: Fields) {
    this.#fields = fields;
    this.#historyMs = historyMs;
    this.#samples = [first];
  }

  get latest(): Sample {
    return this.#samples.at(-1) as Sample;
  }

  forget(): void {
    this.#samples = [this.latest];
  }

  /** `gap` is the time between frames at this page's rate. */
  push(sample: Sample, gap: number): void {
    const samples = this.#samples;
    const last = this.latest;
    if (sample.time <= last.time) {
      samples[samples.length - 1] = { ...sample, time: last.time, snap: unite(last.snap, sample.snap) };
      return;
    }
    // It set off within the last gap, and not when it stopped. A slow writer's move gets all the time not yet drawn.
    const setOff = Math.min(sample.time - gap, sample.time - last.time > SLOW_WRITER_MS ? Infinity : this.#drawnAt);
    if (last.rest && setOff > last.time) samples.push({ ...last, time: setOff, snap: undefined });
    samples.push(sample);
    while (samples.length > MAX_SAMPLES || (samples[1] as Sample).time < sample.time - this.#historyMs) samples.shift();
  }

  /** The latest tree, with its interpolated fields as they were at `time`. */
  at(time: number): JsonObject {
    const samples = this.#samples;
    const last = this.latest;
    this.#drawnAt = time;
    let index = samples.length - 2;
    while (index > 0 && (samples[index] as Sample).time > time) index--;
    const from = samples[index];
    // One step out of rest is no speed to keep: it may have been a single move.
    if (!from || (time >= last.time && (last.rest || from.rest))) return last.tree;
    const to = samples[index + 1] as Sample;
    const t = (Math.min(time, last.time + MAX_EXTRAPOLATION_MS) - from.time) / (to.time - from.time);
    const trees = samples.slice(index).map((sample) => sample.tree);
    // Two samples a moment apart give a wild speed, so extrapolation covers a few of their steps at most.
    return blend(trees, Math.min(Math.max(t, 0), 8), to.snap, this.#fields);
  }
}
