import { STEP_MS } from "../../common/frame-period.ts";
import type { JsonObject, Patch } from "../api.ts";
import { type Fields, fitPatch, initialFields } from "../state/fields.ts";
import { freeze } from "../state/json.ts";
import { checkSize, INPUT_BYTES, jsonSize, KEPT_INPUTS } from "../state/limits.ts";
import type { Input } from "../wire/messages.ts";

/** The number of the step that a time falls in. A time that is a step's start but for rounding counts as that. */
export const stepAt = (time: number): number => Math.floor(time / STEP_MS + 0.001);

/** This page's numbered inputs. Those that the rules have applied are kept too, since a failover can undo that. */
export class Inputs {
  /** What the next steps get. */
  current!: JsonObject;
  /** The hub has those up to this number. */
  sent = 0;
  readonly #fields: Fields;
  readonly #names: string[];
  #made: Input[] = [];

  constructor(fields: Fields) {
    this.#fields = fields;
    this.#names = Object.keys(fields).sort();
    this.clear();
  }

  get due(): boolean {
    return (this.#made.at(-1)?.number ?? 0) > this.sent;
  }

  clear(): void {
    this.current = initialFields(this.#fields);
    this.#made = [];
    this.sent = 0;
  }

  set(patch: Patch): void {
    const next = freeze({ ...this.current, ...fitPatch(this.#fields, patch, "input") });
    checkSize("An input", jsonSize(Object.values(next)), INPUT_BYTES);
    this.current = next;
  }

  /** `seenAt` is the time at which the others are drawn. */
  make(number: number, seenAt: number): Input {
    const lag = Math.max(0, Math.round(number * STEP_MS - seenAt));
    return { number, lag, values: this.#names.map((name) => this.current[name] ?? null) };
  }

  /** To send, and to replay. */
  keep(input: Input): void {
    if (this.#made.push(input) > KEPT_INPUTS) this.#made.shift();
  }

  /** Anyone's input, as the rules read it. */
  named({ values }: Input): JsonObject {
    const entries = this.#names.map((name, index) => [name, values[index] ?? null]);
    // In the declared order.
    return freeze({ ...this.current, ...Object.fromEntries(entries) });
  }

  after(number = 0): Input[] {
    return this.#made.filter((input) => input.number > number);
  }

  take(): Input[] {
    const unsent = this.after(this.sent);
    this.sent = unsent.at(-1)?.number ?? this.sent;
    return unsent;
  }
}
