import type { Json, JsonObject } from "../api.ts";
import { align, hasMoved } from "../state/align.ts";
import { child, type Draft, INTERPOLATED, isBranch, isCoarse, isList, isNumber, thousandths } from "../state/json.ts";
import { fork, keysOf, put, touchedKeys } from "../state/lineage.ts";
import { type Mask, unite } from "../state/mask.ts";
import { DeltaEncoder } from "../wire/delta-encoder.ts";
import type { Change, Sample } from "../wire/messages.ts";
import type { Place } from "../wire/place.ts";

/** A field that has not changed for this many frame periods has stopped. One that is written once a frame has not. */
const STILL_FRAMES = 1.5;

/** What the fields share that have moved between the same two sends. `at` is in the page's own time. */
interface Step {
  readonly at: number;
}

/** A tree that this page writes. Nothing is queued: a send is the difference between `tree` and what was sent. */
export class Source {
  protected latest: JsonObject;
  /** False where pages replay steps from what they are sent, which has to be exact. */
  rounds = true;
  /** What the hub has, with moving fields rounded. */
  protected sent: JsonObject | undefined;
  /** `tree` as of the last send. */
  protected taken: JsonObject;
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
  /** The steps whose fields count as moving, now and as of the send before. */
  #moving: Step[] = [];
  #wasMoving: Step[] = [];
  #step: Step | undefined;

  /** `frameMs` is given for a tree whose motion other pages interpolate. `tracks`: its numbers change often. */
  constructor(tree: JsonObject, frameMs = 0, tracks = frameMs > 0) {
    this.#tracks = tracks;
    this.latest = this.taken = this.sent = tree;
    this.#interpolated = frameMs > 0;
    this.#stillMs = STILL_FRAMES * frameMs;
    this.#encoder = new DeltaEncoder(this.#tracks);
  }

  get tree(): JsonObject {
    return this.latest;
  }

  /** The page's time from which there is something to send. */
  get dueAt(): number {
    if (this.#announce || this.latest !== this.taken) return 0;
    return this.#moving.length ? this.#movedAt + this.#stillMs : Infinity;
  }

  /** `time` is on the room's clock, `local` on the page's. */
  set(
    tree: JsonObject,
    time: number,
    local: number,
    snap?: Mask,
    moved = this.#interpolated && hasMoved(this.latest, tree),
  ): void {
    // A score written between two steps must not make the first step's positions look newer.
    if (moved || local - this.#movedAt >= this.#stillMs) this.#time = Math.max(this.#time, time);
    if (moved) this.#movedAt = local;
    this.#snap = unite(this.#snap, snap);
    this.latest = tree;
  }

  /** Returns what takes every later `set` back. */
  mark(): () => void {
    const before = [this.latest, this.#snap, this.#time, this.#movedAt] as const;
    return () => {
      [this.latest, this.#snap, this.#time, this.#movedAt] = before;
    };
  }

  /** Sends a sample even if nothing has changed. */
  announce(time: number): void {
    this.#announce = true;
    this.#time = Math.max(this.#time, time);
  }

  /** The hub may have missed writes: sends the whole tree. */
  resend(time: number): void {
    this.sent = undefined;
    this.#encoder = new DeltaEncoder(this.#tracks);
    this.#moving = [];
    this.announce(time);
  }

  /** The next sample, if there is one. `exact` rounds nothing. */
  take(local: number, ready: boolean, exact: boolean): (Sample & Change) | undefined {
    const before = this.sent;
    this.#wasMoving = this.#moving;
    this.#moving = this.#moving.filter((step) => !exact && local - step.at < this.#stillMs);
    this.#step = undefined;
    const rounds = this.#interpolated && !exact && before && (before !== this.latest || before !== this.taken);
    const tree = rounds ? this.round(this.latest, this.taken, before, this.#encoder.places.beginWalk()) : this.latest;
    const rest = !this.#moving.length;
    const due = this.#announce || this.latest !== this.taken || tree !== before || (rest && this.#wasMoving.length);
    const snap = this.#snap;
    this.#announce = false;
    this.#snap = undefined;
    this.taken = this.latest;
    this.sent = tree;
    return due ? { time: this.#time, ready, rest, snap, tree, before, encoder: this.#encoder } : undefined;
  }

  /** `value` with the interpolated fields that take coarse steps from send to send rounded to thousandths. */
  protected round(value: JsonObject, taken: JsonObject, sent: Json | undefined, here: Place): JsonObject {
    let draft: Draft | undefined;
    let unchanged = value === taken;
    const places = isList(value) ? align(taken, value) : undefined;
    for (const name of keysOf(value, touchedKeys(sent, value))) {
      const place = places?.[+name] ?? name;
      const item = value[name] as Json;
      const last = child(taken, place);
      const old = child(sent, place);
      let rounded = item;
      if (item !== old || item !== last) {
        if (isBranch(item) && isBranch(last)) rounded = this.round(item, last, old, here.at(name));
        else if (isNumber(item) && isNumber(last) && INTERPOLATED.has(name)) {
          rounded = this.roundField(item, last, old as number, here.at(name));
        }
      }
      unchanged &&= rounded === old;
      if (rounded === item) continue;
      draft ??= fork(value);
      put(draft, name, rounded);
    }
    return draft ? (unchanged ? (sent as JsonObject) : draft) : value;
  }

  protected roundField(value: number, taken: number, sent: number, here: Place): number {
    const last = here.step as Step;
    if (value === taken) return this.#moving.includes(last) ? sent : value;
    const wasCoarse = here.coarse && this.#wasMoving.includes(last);
    if (!this.#step) {
      this.#step = { at: this.#movedAt };
      this.#moving.push(this.#step);
    }
    here.step = this.#step;
    here.coarse = isCoarse(value - taken);
    // One long step may be a jump in slow motion.
    return this.rounds && here.coarse && wasCoarse ? thousandths(value) : value;
  }
}
