import type { JsonObject } from "../api.ts";
import { difference, isJump } from "../interpolation/blend.ts";
import { CORRECTION_MS, extrapolate, placeKeys, speedOf } from "../interpolation/dead-reckoning.ts";
import { type Fields, isAngle, TURN, turnOf } from "../state/fields.ts";
import { INTERPOLATED, isFast, rounded } from "../state/json.ts";
import type { Mask } from "../state/mask.ts";
import { Source } from "./source.ts";

const REFRESH_MS = 3000;
/** Games differ in their units, so a place may be off by this many seconds of its own travel. */
const SLACK_SECONDS = 0.04;
const SLACK_RADIANS = 0.02;

const isMotion = (key: string) => INTERPOLATED.has(key.replace(/^v/, ""));

/** My fields with `predict`: sent only when what others make of the last sample is no longer good enough. */
export class PredictedSource extends Source {
  #told: { readonly tree: JsonObject; readonly time: number };
  #toldAt = -Infinity;
  #dueAt = Infinity;
  #topSpeed = 0;
  readonly #fields: Fields;

  constructor(tree: JsonObject, fields: Fields) {
    super(tree);
    this.#fields = fields;
    this.#told = { tree, time: 0 };
  }

  override get dueAt(): number {
    return this.#dueAt;
  }

  override set(tree: JsonObject, time: number, local: number, snap?: Mask): void {
    const jumps = placeKeys(tree).some((key) =>
      isJump(key, this.tree[key] as number, tree[key] as number, this.#fields),
    );
    super.set(tree, time, local, snap);
    const isNews =
      snap || jumps || Object.keys(tree).some((key) => !isMotion(key) && tree[key] !== this.#told.tree[key]);
    const wait = isNews ? 0 : this.#strays(tree, time) ? CORRECTION_MS : REFRESH_MS;
    this.#dueAt = Math.min(this.#dueAt, this.#toldAt + wait);
  }

  override announce(time: number): void {
    super.announce(time);
    this.#dueAt = 0;
  }

  override take(local: number, ready: boolean, exact: boolean): ReturnType<Source["take"]> {
    if (this.#dueAt === Infinity || (local < this.#dueAt && !exact)) return undefined;
    const { tree } = this;
    // An angle without a speed is only ever right to within its slack.
    this.latest = rounded(tree, (key) => isMotion(key) && (isFast(tree, key) || (isAngle(key) && !speedOf(tree, key))));
    const sample = super.take(local, ready, true);
    this.latest = tree;
    this.#told = sample ?? this.#told;
    this.#toldAt = local;
    this.#dueAt = Infinity;
    return sample;
  }

  /** Looks a little ahead, so that a change of speed counts before it has become an error. */
  #strays(tree: JsonObject, time: number): boolean {
    const told = this.#told;
    const fields = this.#fields;
    const speed = Math.hypot(...["x", "y", "z"].map((key) => speedOf(tree, key)));
    this.#topSpeed = Math.max(this.#topSpeed, speed);
    // What glides to a halt must fall silent, and its top speed tells how little is nothing in its units.
    const least = Math.min(0.001, this.#topSpeed / 100);
    return placeKeys(tree).some((key) => {
      const expected = extrapolate(told.tree, key, time - told.time + CORRECTION_MS);
      const slack =
        isAngle(key) || key[0] === "q" ? (SLACK_RADIANS * turnOf(fields[key])) / TURN : speed * SLACK_SECONDS + least;
      const actual = extrapolate(tree, key, CORRECTION_MS);
      return isJump(key, expected, actual, fields) || Math.abs(difference(key, expected, actual, fields)) > slack;
    });
  }
}
