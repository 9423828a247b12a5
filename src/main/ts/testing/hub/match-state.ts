import type { JsonObject, Spec } from "../../room/api.ts";
import { fieldsOf, initialFields } from "../../room/state/fields.ts";
import { child, EMPTY, freeze } from "../../room/state/json.ts";
import { pawnOf } from "../../room/state/pawns.ts";
import {
  emptyFrame,
  type Frame,
  type FromHub,
  type Input,
  type Sample,
  SHARED_SOURCE,
  type Write,
} from "../../room/wire/messages.ts";
import type { Effect } from "../api.ts";
import type { Member, Roster } from "./roster.ts";
import { type Place, Things } from "./things.ts";

/** The number under which the rules own things. */
export const REFEREE = 0;
const KEPT_EFFECTS = 10_000;

type Inputs = Extract<FromHub, { t: "inputs" }>;

const unwritten = (tree: JsonObject): Sample => ({ time: 0, ready: false, rest: true, tree });
const sampleIn = ({ time, ready, rest, snap, tree }: Sample): Sample => ({ time, ready, rest, snap, tree });

/** All that a start empties, and the frames that tell of it. A reader is a member, or without one the referee. */
export class MatchState {
  readonly things = new Things();
  readonly #effects: Effect[] = [];
  /** By member number, with the shared state. */
  readonly #samples = new Map([[SHARED_SOURCE, unwritten(EMPTY)]]);
  #pawns: Sample | undefined;
  /** By member number: those that the rules may have yet to apply. */
  readonly #inputs = new Map<number, Inputs["inputs"]>();
  #secrets = EMPTY;
  #notes = EMPTY;
  #news: Pick<Frame, "samples" | "pawns" | "secrets" | "effects"> = { samples: [], effects: [] };
  readonly #spec: Required<Spec>;
  readonly #roster: Roster;
  readonly #saved: Frame["saved"];
  readonly #newcomer: Sample;

  constructor(spec: Required<Spec>, roster: Roster, saved?: Frame["saved"]) {
    this.#spec = spec;
    this.#roster = roster;
    this.#saved = saved;
    this.#newcomer = unwritten(initialFields(fieldsOf(spec.player)));
  }

  get effects(): readonly Effect[] {
    return this.#effects.slice(-KEPT_EFFECTS);
  }

  /** For the next run of the rules. */
  get unappliedInputs(): Inputs {
    return { t: "inputs", inputs: [...this.#inputs.values()].flat() };
  }

  /** Returns what hands them to the referee. */
  takeInputs({ n, id }: Member, given: readonly Input[]): Inputs {
    const { ack = 0 } = pawnOf(this.#pawns?.tree ?? EMPTY, id);
    const inputs = given.map((input) => ({ ...input, member: n }));
    this.#inputs.set(n, [...(this.#inputs.get(n) ?? []).filter(({ number }) => number > ack), ...inputs]);
    return { t: "inputs", inputs };
  }

  placeOf({ n }: Member): Place {
    return [n, this.#sampleOf(n).tree];
  }

  /** `writer` is left out for the referee. A watcher has no say over things. */
  apply(write: Write, writer: Member | undefined, isWatcher = false): void {
    const n = writer?.n ?? REFEREE;
    if (writer && write.player) this.#store(n, write.player);
    if (write.shared) this.#store(SHARED_SOURCE, write.shared);
    for (const sample of write.bots ?? []) this.#store(sample.bot as number, sample);
    if (write.pawns) this.#pawns = this.#news.pawns = sampleIn(write.pawns);
    if (write.secrets) this.#secrets = this.#news.secrets = write.secrets.tree;
    if (write.notes) this.#notes = write.notes.tree;
    for (const { id, time, fields, bot } of write.things ?? []) {
      if (isWatcher) this.things.refuse(id, n);
      else this.things.put({ id, time, fields, owner: bot ?? n });
    }
    for (const id of write.gone ?? []) {
      if (isWatcher) this.things.refuse(id, n);
      else this.things.remove(id, n);
    }
    for (const { name, data, bot } of write.effects ?? []) {
      const from = bot ? this.#roster.members.find((member) => member.n === bot) : writer;
      this.#effects.push({ from: from?.id ?? "", name, data });
      this.#news.effects.push({ member: bot ?? n, name, data });
    }
    if (this.#effects.length > 2 * KEPT_EFFECTS) this.#effects.splice(0, KEPT_EFFECTS);
  }

  copyFor(reader: Member | undefined, time: number): Frame {
    const sources = [SHARED_SOURCE, ...this.#roster.members.map(({ n }) => n)];
    return {
      ...emptyFrame(true),
      time,
      samples: this.#shown(
        sources.map((n) => [n, this.#sampleOf(n)]),
        reader,
      ),
      pawns: this.#pawns,
      secrets: this.#secretsOf(reader),
      notes: reader ? undefined : this.#notes,
      saved: this.#saved,
      things: this.things.all,
    };
  }

  /** Returns what makes each reader's frame of the changes since the last call. It gives none where there is no news. */
  takeNews(time: number): (reader: Member | undefined) => Frame | undefined {
    const { samples, pawns, secrets, effects } = this.#news;
    const thingsFor = this.things.takeNews();
    this.#news = { samples: [], effects: [] };
    return (reader) => {
      const things = thingsFor?.(reader?.n ?? REFEREE) ?? [];
      if (reader) {
        if (!samples.length && !pawns && !secrets && !things.length && !effects.length) return undefined;
        const own = secrets && this.#secretsOf(reader);
        return {
          ...emptyFrame(false),
          time,
          samples: this.#shown(samples, reader),
          pawns,
          secrets: own,
          things,
          effects,
        };
      }
      // The referee gets no echo of the state that it writes.
      const players = samples.filter(([n]) => n !== SHARED_SOURCE);
      return players.length || things.length ? { ...emptyFrame(false), time, samples: players, things } : undefined;
    };
  }

  #sampleOf(n: number): Sample {
    return this.#samples.get(n) ?? this.#newcomer;
  }

  #store(n: number, written: Sample): void {
    const sample = sampleIn(written);
    this.#samples.set(n, sample);
    this.#news.samples.push([n, sample]);
  }

  /** With a view, a page has everyone in it. */
  #shown(samples: Frame["samples"], reader: Member | undefined): Frame["samples"] {
    if (!reader || !this.#spec.view) return samples;
    return samples.map(([n, sample]) => [n, n === SHARED_SOURCE ? sample : { ...sample, near: true }]);
  }

  #secretsOf(reader: Member | undefined): JsonObject {
    if (!reader) return this.#secrets;
    const own = child(this.#secrets, reader.id);
    return own === undefined ? EMPTY : freeze({ [reader.id]: own });
  }
}
