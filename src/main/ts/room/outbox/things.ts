import type { Flight, JsonObject, Thing, ThingFields, Verdict } from "../api.ts";
import { type Draft, isFast, isNumber, rounded } from "../state/json.ts";
import { checkName, checkSize, EFFECT_BYTES, jsonSize, SHOT_KEPT_MS, THINGS_PER_PLAYER } from "../state/limits.ts";
import { merge } from "../state/merge.ts";
import { frozen } from "../state/read-only.ts";
import { randomId } from "../state/text.ts";
import {
  type ForBot,
  type Frame,
  OUT_OF_INTEREST,
  REMOVED_BY_ME,
  type ThingState,
  type Write,
} from "../wire/messages.ts";
import { refused } from "./actions.ts";
import { UNDONE, type UndoLog } from "./undo-log.ts";

const REMEMBERED_REMOVALS = 4096;
const MOTION = ["x", "y", "vx", "vy", "rot", "vrot", "life", "age"];
const ALREADY_GONE = "That thing is gone.";

interface OwnedThing extends ForBot<ThingState> {
  readonly owner: string;
}

/** The fields as they are at `now`. */
function advance({ fields, time }: OwnedThing, now: number): JsonObject {
  const dt = Math.max(0, now - time) / 1000;
  const { x = 0, y = 0, vx = 0, vy = 0, rot = 0, vrot = 0, age = 0, life } = fields as Record<string, number>;
  const moved = { ...fields, x: x + vx * dt, y: y + vy * dt, vx, vy, rot: rot + vrot * dt, vrot, age: age + dt };
  return life === undefined ? moved : { ...moved, life: life - dt };
}

const endOf = ({ time, fields }: OwnedThing): number => time + (isNumber(fields.life) ? fields.life * 1000 : Infinity);

function checkFields(fields: JsonObject): JsonObject {
  const { kind: _kind, ...data }: Draft = fields;
  for (const name of MOTION) {
    if (name in data && !isNumber(data[name])) throw new TypeError(`thing.${name} must be a number.`);
    delete data[name];
  }
  checkSize("A thing's data", jsonSize(data), EFFECT_BYTES);
  return rounded(
    fields,
    (name) => name === "life" || name === "age" || (MOTION.includes(name) && isFast(fields, name)),
  );
}

/** Objects that move by the clock. This page's own changes show at once. Times are the room's, in milliseconds. */
export class Things {
  readonly #undoLog: UndoLog;
  readonly #things = new Map<string, OwnedThing>();
  readonly #unsent = new Set<string>();
  /** Spawned here, and nobody else has heard of them. */
  readonly #unseen = new Set<string>();
  /** Removals that wait for the hub's answer. */
  readonly #removing = new Map<string, (verdict: Verdict) => void>();
  /** A room that is restored or made anew may not know of these, and must not bring them back. */
  readonly #removed = new Set<string>();
  /** The time of the last step. */
  steppedAt = 0;
  /** What that was as this screen frame began. */
  framedAt = 0;
  /** What it was as each thing came. */
  readonly #cameAt = new Map<string, number>();
  inStep = false;
  #unsentRemovals: string[] = [];
  /** Removed before they were sent. The hub has to know a thing to say who removed it. */
  #doomed: OwnedThing[] = [];

  constructor(undoLog: UndoLog) {
    this.#undoLog = undoLog;
  }

  get due(): boolean {
    return this.#unsent.size + this.#unsentRemovals.length > 0;
  }

  #alive(now: number): OwnedThing[] {
    for (const thing of this.#things.values()) {
      if (now >= endOf(thing) + (thing.fields.kind === "shot" ? SHOT_KEPT_MS : 0)) this.#forget(thing.id);
    }
    return [...this.#things.values()].filter((thing) => now < endOf(thing) || this.#endsInThisStep(thing));
  }

  /** One step still has a shot that has ended, at its last place, or the end of its path would hit nothing. */
  #endsInThisStep(thing: OwnedThing): boolean {
    return this.inStep && (endOf(thing) > this.steppedAt || this.#cameAt.get(thing.id) === this.steppedAt);
  }

  at(now: number): readonly Thing[] {
    return this.#alive(now).map((thing) => {
      const fields = advance(thing, Math.min(now, endOf(thing)));
      return frozen("thing", Object.assign(fields, { id: thing.id, owner: thing.owner })) as Thing;
    });
  }

  /** See `Loop.flight`. */
  flight(id: string, now: number): Flight {
    const thing = this.#things.get(id);
    const since = this.inStep ? this.steppedAt : this.framedAt;
    const until = Math.min(now, thing ? endOf(thing) : now);
    const unseen = (this.#cameAt.get(id) ?? -1) >= since ? Infinity : Math.max(0, until - since) / 1000;
    return { unseen, lag: (Math.max(0, Number(thing?.fields.lag) || 0) + now - until) / 1000 };
  }

  spawn(owner: string, time: number, kind: string, given: ThingFields = {}, bot?: number): string {
    const fields = checkFields(merge({}, { ...given, kind: checkName("A thing's kind", kind), age: null }, "thing"));
    if (this.#alive(time).filter((thing) => thing.owner === owner).length + this.#doomed.length >= THINGS_PER_PLAYER) {
      throw new RangeError(`The limit is ${THINGS_PER_PLAYER} things for each player.`);
    }
    const id = randomId(8);
    this.#put({ id, owner, time, fields, bot });
    this.#unseen.add(id);
    this.#cameAt.set(id, this.steppedAt);
    return id;
  }

  /** A thing that has just ended is no fault of the caller's, so that does nothing. */
  change(owner: string, now: number, id: string, patch: ThingFields, bot?: number): void {
    const thing = this.#things.get(id);
    if (!thing || now >= endOf(thing)) return;
    if (thing.owner !== owner) throw new Error("Only its owner can change a thing.");
    const time = Math.max(now, thing.time);
    const fields = merge(advance(thing, time), { ...patch, kind: undefined, age: undefined }, "thing");
    this.#put({ ...thing, time, fields: checkFields(fields), bot });
  }

  #put(thing: OwnedThing): void {
    this.#noteForUndo(thing.id);
    this.#things.set(thing.id, thing);
    this.#unsent.add(thing.id);
  }

  #noteForUndo(id: string): void {
    const [thing, unsent, unseen] = [this.#things.get(id), this.#unsent.has(id), this.#unseen.has(id)];
    this.#undoLog.onUndo(() => {
      this.#drop(id, false);
      if (thing) this.#things.set(id, thing);
      if (unsent) this.#unsent.add(id);
      if (unseen) this.#unseen.add(id);
    });
  }

  /**
   * While a drop-in room's link is down this page decides by itself where nobody else can win: for a thing that only it
   * knows, and for any once its seat has lapsed. The hub is then told when it next speaks of the thing.
   */
  remove(id: string, judgesShots: boolean, link: "awaited" | "down" | "lapsed"): Verdict | Promise<Verdict> {
    const thing = this.#things.get(id);
    if (!thing) return refused(ALREADY_GONE);
    if (thing.fields.kind === "shot" && !judgesShots) return refused("Only the host can remove a shot.");
    const unsent = this.#unsent.has(id);
    const uncontested = link === "lapsed" || (link === "down" && this.#unseen.has(id));
    this.#noteForUndo(id);
    this.#drop(id, true);
    if (uncontested) return { ok: true };
    if (unsent) this.#doomed.push(thing);
    this.#unsentRemovals.push(id);
    this.#undoLog.onUndo(() => {
      if (unsent) this.#doomed.pop();
      this.#unsentRemovals.pop();
      this.#answer(id, refused(UNDONE));
    });
    return new Promise((settle) => this.#removing.set(id, settle));
  }

  #answer(id: string, verdict: Verdict): void {
    this.#removing.get(id)?.(verdict);
    this.#removing.delete(id);
  }

  #forget(id: string): void {
    for (const table of [this.#things, this.#unsent, this.#unseen, this.#cameAt]) table.delete(id);
  }

  #drop(id: string, forGood: boolean): void {
    this.#forget(id);
    if (!forGood) this.#removed.delete(id);
    else if (this.#removed.add(id).size > REMEMBERED_REMOVALS)
      this.#removed.delete(this.#removed.keys().next().value as string);
  }

  fill(write: Write): void {
    write.things = [...this.#doomed.splice(0), ...[...this.#unsent].map((id) => this.#things.get(id) as OwnedThing)];
    write.gone = this.#unsentRemovals.splice(0);
    this.#unsent.clear();
    this.#unseen.clear();
  }

  apply(frame: Frame, myId: string, idOf: (member: number) => string | undefined): void {
    if (frame.copy) this.#reconcile(frame, myId);
    for (const news of frame.things) {
      const { id } = news;
      if ("gone" in news) {
        const forGood = news.gone !== OUT_OF_INTEREST;
        this.#drop(id, forGood);
        // A thing may drift out of my interest while my removal is on its way, and that is no answer to it.
        if (forGood) this.#answer(id, news.gone === REMOVED_BY_ME ? { ok: true } : refused(ALREADY_GONE));
        continue;
      }
      const owner = idOf(news.owner) ?? "";
      const held = this.#things.get(id);
      if (this.#removing.has(id)) continue;
      if (this.#removed.has(id)) this.#unsentRemovals.push(id);
      else if (held?.owner !== owner || (owner !== myId && news.time >= held.time)) {
        if (!held) this.#cameAt.set(id, this.steppedAt);
        this.#things.set(id, { ...news, owner });
        this.#unsent.delete(id);
      }
    }
    // A page that never looks at its things must not collect the ended ones.
    if (frame.things.length && frame.time) this.#alive(frame.time);
  }

  /** Others' things that a full copy lacks are gone. Mine go out again if it lacks them or has them older. */
  #reconcile(copy: Frame, myId: string): void {
    const times = new Map(copy.things.map((news) => [news.id, "time" in news ? news.time : 0]));
    for (const { id, owner, time } of this.#things.values()) {
      if (owner !== myId && !times.has(id)) this.#forget(id);
      // The wire has times in tenths of a millisecond.
      if (owner === myId && (times.get(id) ?? -1) + 0.1 < time) this.#unsent.add(id);
    }
  }

  /** My things come along into another room. */
  carry(oldId: string, newId: string, jump: number): void {
    for (const thing of this.#things.values()) {
      if (thing.owner === oldId) this.#put({ ...thing, owner: newId, time: thing.time + jump });
    }
  }

  /** The removals that wait for an answer get this one. */
  settle(verdict: Verdict): void {
    for (const settle of this.#removing.values()) settle(verdict);
    this.#removing.clear();
    this.#unsentRemovals = [];
    this.#doomed = [];
  }

  resend(): void {
    this.#unsentRemovals = [...new Set([...this.#unsentRemovals, ...this.#removing.keys()])];
  }

  clear(reason: string): void {
    this.settle(refused(reason));
    for (const table of [this.#things, this.#unsent, this.#unseen, this.#cameAt, this.#removed]) table.clear();
  }
}
