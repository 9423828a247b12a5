import { clamp } from "../../common/clamp.ts";
import type { JsonObject } from "../api.ts";
import type { Fields } from "../state/fields.ts";
import { type Draft, INTERPOLATED, isNumber } from "../state/json.ts";
import type { Sample } from "../wire/messages.ts";
import { difference } from "./blend.ts";

/** A ship that keeps turning or thrusting is sent this often, and an error takes as long to blend away. */
export const CORRECTION_MS = 200;
/** Twice the gap between a coasting player's messages. One who is silent for longer stops; the hub agrees. */
const MAX_EXTRAPOLATION_MS = 6000;

/** The interpolated fields that a tree has. */
export const placeKeys = (tree: JsonObject): string[] =>
  Object.keys(tree).filter((key) => INTERPOLATED.has(key) && isNumber(tree[key]));

/** `vx` for `x`, `vrot` for `rot`, and so on. */
export const speedOf = (tree: JsonObject, key: string): number => Number(tree[`v${key}`]) || 0;

/** What a field will be `ms` later. */
export const extrapolate = (tree: JsonObject, key: string, ms: number): number =>
  (tree[key] as number) + (speedOf(tree, key) * clamp(ms, 0, MAX_EXTRAPOLATION_MS)) / 1000;

/** Another player with `predict`: drawn at the present time, on from its last sample. */
export class DeadReckoning {
  latest: Sample;
  #errors: Record<string, number> = {};
  #correctedAt = 0;
  readonly #fields: Fields;

  constructor(first: Sample, fields: Fields) {
    this.#fields = fields;
    this.latest = first;
  }

  push(sample: Sample, _gap: number, now: number): void {
    const { tree, time, snap } = sample;
    const drawn = this.at(now);
    this.latest = sample;
    this.#correctedAt = now;
    this.#errors = {};
    if (snap) return;
    for (const key of placeKeys(drawn))
      this.#errors[key] = difference(key, extrapolate(tree, key, now - time), drawn[key] as number, this.#fields);
  }

  at(now: number): JsonObject {
    const { tree, time } = this.latest;
    const left = clamp(1 - (now - this.#correctedAt) / CORRECTION_MS, 0, 1);
    const drawn: Draft = { ...tree };
    for (const key of placeKeys(tree))
      drawn[key] = extrapolate(tree, key, now - time) + (this.#errors[key] ?? 0) * left;
    return drawn;
  }
}
