import type { JsonObject } from "../../room/api.ts";
import { SHOT_KEPT_MS } from "../../room/state/limits.ts";
import { type Frame, OUT_OF_INTEREST, REMOVED_BY_ME, type ThingState } from "../../room/wire/messages.ts";

const REMOVED = 1;

type Owned = ThingState & { readonly owner: number };
type News = Frame["things"][number];
/** What a member is told of it, if anything. */
type Change = (member: number) => News | undefined;
/** A member's number, and their fields. */
export type Place = readonly [member: number, fields: JsonObject];

function distance({ fields, time }: Owned, [, player]: Place, now: number): number {
  const apart = (axis: string) =>
    Number(fields[axis] ?? 0) + (Number(fields[`v${axis}`] ?? 0) * (now - time)) / 1000 - Number(player[axis] ?? 0);
  return Math.hypot(apart("x"), apart("y"));
}

/** The things of one match, and who won each. */
export class Things {
  readonly #live = new Map<string, Owned>();
  readonly #removed = new Set<string>();
  #changes: Change[] = [];

  get all(): Owned[] {
    return [...this.#live.values()];
  }

  put(thing: Owned): void {
    if (this.#removed.has(thing.id)) return;
    this.#live.set(thing.id, thing);
    this.#changes.push(() => thing);
  }

  /** The first to ask wins. */
  remove(id: string, by: number): void {
    const wins = !this.#removed.has(id);
    this.#removed.add(id);
    this.#live.delete(id);
    this.#changes.push((member) => ({ id, gone: wins && member === by ? REMOVED_BY_ME : REMOVED }));
  }

  /** Takes back a change that a watcher's page has already made. */
  refuse(id: string, watcher: number): void {
    this.#changes.push((member) => (member === watcher ? { id, gone: REMOVED } : undefined));
  }

  /** A leaver's shots end, and their other things pass to the nearest of the `heirs`. */
  bequeath(leaver: number, heirs: readonly Place[], now: number): void {
    for (const thing of this.all.filter(({ owner }) => owner === leaver)) {
      const [heir] = [...heirs].sort((a, b) => distance(thing, a, now) - distance(thing, b, now));
      if (heir && thing.fields.kind !== "shot") this.put({ ...thing, owner: heir[0] });
      else this.#end(thing);
    }
  }

  /** Pages know by themselves when a life has run out. */
  forgetEnded(now: number): void {
    for (const { id, time, fields } of this.#live.values()) {
      if (now > time + 1000 * Number(fields.life) + SHOT_KEPT_MS) this.#live.delete(id);
    }
  }

  endFarFrom(players: readonly Place[], reach: number, now: number): void {
    for (const thing of this.#live.values()) {
      if (players.every((player) => distance(thing, player, now) > reach)) this.#end(thing);
    }
  }

  /** Returns what gives each member the changes since the last call, if there are any. */
  takeNews(): ((member: number) => Frame["things"]) | undefined {
    const changes = this.#changes;
    if (!changes.length) return undefined;
    this.#changes = [];
    return (member) => changes.flatMap((change) => change(member) ?? []);
  }

  #end({ id }: Owned): void {
    this.#live.delete(id);
    this.#changes.push(() => ({ id, gone: OUT_OF_INTEREST }));
  }
}
