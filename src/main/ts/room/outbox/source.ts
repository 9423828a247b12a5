import type { Json, JsonObject } from "../api.ts";
import { align, hasMoved } from "../state/align.ts";
import { child, type Draft, INTERPOLATED, isBranch, isCoarse, isNumber, thousandths } from "../state/json.ts";
import { fork, keysOf, put, touchedKeys } from "../state/lineage.ts";
import { type Mask, unite } from "../state/mask.ts";
import { DeltaEncoder } from "../wire/delta-encoder.ts";
import type { Change, Sample } from "../wire/messages.ts";

/** A field that has not changed for this many frame periods has stopped. One that is written once a frame has not. */
const STILL_FRAMES = 1.5;

interface Step {
  /** In the page's own time. */
  readonly at: number;
  readonly coarse: boolean;
}

/** A tree that this page writes. Nothing is queued: a send is the difference between `tree` and what was sent. */
export class Source {
  tree: JsonObject;
  /** False where pages replay steps from what they are sent, which has to be exact. */
  rounds = true;
  /** What the hub has, with moving fields rounded. */
  #sent: JsonObject | undefined;
  /** `tree` as of the last send. */
  #taken: JsonObject;
  #encoder: DeltaEncoder;
  readonly #interpolated: boolean;
  readonly #tracks: boolean;
  readonly #stillMs: number;
  #announce = false;
  #snap: Mask | undefined;
  /** The time for the next sample, on the room's clock. */
  #time = 0;
  /** When an interpolated field last changed, in the page's own time. */
  #movedAt = -Infinity;
  /** The last step of each field that is moving, by path. */
  #moving = new Map<string, Step>();

  /** `frameMs` is given for a tree whose motion other pages interpolate. `tracks`: its numbers change often. */
  constructor(tree: JsonObject, frameMs = 0, tracks = frameMs > 0) {
    this.#tracks = tracks;
    this.tree = this.#taken = this.#sent = tree;
    this.#interpolated = frameMs > 0;
    this.#stillMs = STILL_FRAMES * frameMs;
    this.#encoder = new DeltaEncoder(this.#tracks);
  }

  /** The page's time from which there is something to send. */
  get dueAt(): number {
    if (this.#announce || this.tree !== this.#taken) return 0;
    return this.#moving.size ? this.#movedAt + this.#stillMs : Infinity;
  }

  /** `time` is on the room's clock, `local` on the page's. */
  set(tree: JsonObject, time: number, local: number, snap?: Mask): void {
    const moved = this.#interpolated && hasMoved(this.tree, tree);
    // A score written between two steps must not make the first step's positions look newer.
    if (moved || local - this.#movedAt >= this.#stillMs) this.#time = Math.max(this.#time, time);
    if (moved) this.#movedAt = local;
    this.#snap = unite(this.#snap, snap);
    this.tree = tree;
  }

  /** Returns what takes every later `set` back. */
  mark(): () => void {
    const before = [this.tree, this.#snap, this.#time, this.#movedAt] as const;
    return () => {
      [this.tree, this.#snap, this.#time, this.#movedAt] = before;
    };
  }

  /** Sends a sample even if nothing has changed. */
  announce(time: number): void {
    this.#announce = true;
    this.#time = Math.max(this.#time, time);
  }

  /** The hub may have missed writes: sends the whole tree. */
  resend(time: number): void {
    this.#sent = undefined;
    this.#encoder = new DeltaEncoder(this.#tracks);
    this.#moving.clear();
    this.announce(time);
  }

  /** The next sample, if there is one. `exact` rounds nothing. */
  take(local: number, ready: boolean, exact: boolean): (Sample & Change) | undefined {
    const before = this.#sent;
    const wasMoving = this.#moving;
    this.#moving = new Map();
    if (!exact) for (const [path, step] of wasMoving) if (local - step.at < this.#stillMs) this.#moving.set(path, step);
    const rounds = this.#interpolated && !exact && before;
    const tree = rounds ? (this.#round(this.tree, this.#taken, before, "", "", wasMoving) as JsonObject) : this.tree;
    const rest = !this.#moving.size;
    const due = this.#announce || this.tree !== this.#taken || tree !== before || (rest && wasMoving.size);
    const snap = this.#snap;
    this.#announce = false;
    this.#snap = undefined;
    this.#taken = this.tree;
    this.#sent = tree;
    return due ? { time: this.#time, ready, rest, snap, tree, before, encoder: this.#encoder } : undefined;
  }

  /** `value` with the interpolated fields that take coarse steps from send to send rounded to thousandths. */
  #round(
    value: Json,
    taken: Json | undefined,
    sent: Json | undefined,
    key: string,
    parent: string,
    wasMoving: ReadonlyMap<string, Step>,
  ): Json {
    if (value === sent && value === taken) return value;
    const path = `${parent}/${key}`;
    if (isNumber(value) && isNumber(taken) && INTERPOLATED.has(key)) {
      if (value === taken) return this.#moving.has(path) ? (sent as number) : value;
      const coarse = isCoarse(value - taken);
      this.#moving.set(path, { at: this.#movedAt, coarse });
      // One long step may be a jump in slow motion.
      return this.rounds && coarse && wasMoving.get(path)?.coarse ? thousandths(value) : value;
    }
    if (!isBranch(value) || !isBranch(taken)) return value;
    let draft: Draft | undefined;
    let unchanged = value === taken;
    const places = align(taken, value);
    for (const name of keysOf(value, touchedKeys(sent, value))) {
      const place = places[+name] ?? name;
      const old = child(sent, place);
      const rounded = this.#round(value[name] as Json, child(taken, place), old, name, path, wasMoving);
      unchanged &&= rounded === old;
      if (rounded === value[name]) continue;
      draft ??= fork(value);
      put(draft, name, rounded);
    }
    return draft ? (unchanged ? (sent as Json) : draft) : value;
  }
}
