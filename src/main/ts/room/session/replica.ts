import type { Json, JsonObject } from "../api.ts";
import { DeadReckoning } from "../interpolation/dead-reckoning.ts";
import { sampleOfPawn } from "../interpolation/pawn-samples.ts";
import { RenderClock } from "../interpolation/render-clock.ts";
import { SampleBuffer } from "../interpolation/sample-buffer.ts";
import type { Fields } from "../state/fields.ts";
import { EMPTY, freeze } from "../state/json.ts";
import { copyOf } from "../state/merge.ts";
import { fieldsUnder, type Pawns, pawnOf } from "../state/pawns.ts";
import { selectionOf } from "../state/selectables.ts";
import {
  type Frame,
  type Member,
  type RoomFacts,
  type RoomUpdate,
  type Sample,
  SHARED_SOURCE,
  type Welcome,
} from "../wire/messages.ts";
import type { Settings } from "./settings.ts";

/** A writer's clock may be a little ahead of the room's; more than this is an error that must not freeze its motion. */
const MAX_LEAD_MS = 50;

/** The room as the hub last described it. This page's own writes are kept apart from it. */
export class Replica {
  facts: RoomFacts = {
    code: "",
    private: false,
    alone: false,
    host: "",
    epoch: 0,
    refereed: false,
    deputy: null,
    savedGames: [],
    unsaved: null,
    match: 0,
    phase: "lobby",
    startsAt: 0,
    result: null,
    seats: [],
    cup: null,
    closesAt: 0,
    settings: EMPTY,
  };
  /** In join order. */
  members: ReadonlyMap<number, Member> = new Map();
  secrets = EMPTY;
  notes = EMPTY;
  pawns: Pawns = EMPTY;
  saved: { readonly version: string; readonly data: Json } | undefined;
  /** The latest; it gives my member number. */
  welcome: Welcome = { t: "welcome", you: 0, next: 1 };
  myId = "";
  /** Rises with each message. */
  revision = 0;
  readonly renderClock: RenderClock;
  /** With a view: the members who are in it. */
  readonly near = new Set<number>();
  readonly #sources = new Map<number, SampleBuffer | DeadReckoning>();
  /** The hub's poses that are older than those shown, as after a crash. They count if their writer does not come back. */
  readonly #overtaken = new Map<number, Sample>();
  #indexed: typeof this.members | undefined;
  #byId = new Map<string, Member>();
  readonly #fields: Fields;
  readonly #predicts: boolean;
  readonly #historyMs: number;

  constructor({ spec, fields, predicts, frameMs, historyMs }: Settings) {
    this.facts = { ...this.facts, settings: selectionOf(spec.settings) };
    this.#fields = fields;
    this.#predicts = predicts;
    this.#historyMs = historyMs;
    this.renderClock = new RenderClock(frameMs);
  }

  /** Undefined for a member who has left. */
  idOf(member: number): string | undefined {
    return this.members.get(member)?.id;
  }

  memberOf(id: string): Member | undefined {
    if (this.#indexed !== this.members) {
      this.#indexed = this.members;
      this.#byId = new Map([...this.members.values()].map((member) => [member.id, member]));
    }
    return this.#byId.get(id);
  }

  /** A match runs, and I am no watcher. */
  get plays(): boolean {
    const { phase, seats } = this.facts;
    return phase === "playing" && !!this.myId && (!seats.length || seats.includes(this.myId));
  }

  /** False for a latecomer whose fields the rules may yet set. */
  isPlaced(id: string): boolean {
    return this.pawns === EMPTY || pawnOf(this.pawns, id) !== EMPTY;
  }

  get shared(): JsonObject {
    return this.tree(SHARED_SOURCE);
  }

  tree(source: number): JsonObject {
    return this.#sources.get(source)?.latest.tree ?? EMPTY;
  }

  interpolated(source: number, time: number): JsonObject {
    return this.#sources.get(source)?.at(time) ?? EMPTY;
  }

  isReady(source: number): boolean {
    return !!this.#sources.get(source)?.latest.ready;
  }

  update({ t: _type, full, players = [], left = [], ...facts }: RoomUpdate): void {
    const { epoch } = this.facts;
    this.revision++;
    this.facts = copyOf({ ...this.facts, ...facts }, "room", this.facts as unknown as Json) as unknown as RoomFacts;
    if (this.facts.epoch !== epoch) (this.#sources.get(SHARED_SOURCE) as SampleBuffer | undefined)?.forget();
    // No step follows that would say that the players have stopped.
    if (facts.phase === "over" && this.pawns.moves) {
      for (const source of this.#sources.values()) source.push({ ...source.latest, rest: true }, 0, 0);
    }
    if (!full && !players.length && !left.length) return;
    const members = new Map(full ? [] : this.members);
    for (const member of players) members.set(member.n, member);
    for (const n of left) members.delete(n);
    for (const n of this.#sources.keys()) if (n !== SHARED_SOURCE && !members.has(n)) this.#sources.delete(n);
    this.members = new Map([...members].sort(([a], [b]) => a - b));
    for (const [n, sample] of this.#overtaken) if (members.get(n)?.away) this.#startFrom(n, sample);
  }

  /** What comes next is of another match or room, so it is not to be compared with what came before. */
  forget(): void {
    this.#sources.clear();
    this.#overtaken.clear();
  }

  /** `mine` tells the sources that this page writes, whose echoes say nothing about how late others are. */
  apply(frame: Frame, now: number, mine: (source: number) => boolean): void {
    this.revision++;
    if (frame.copy) {
      // A restored room's poses may be older than these.
      for (const [source, { latest }] of this.#sources) if (latest.near === undefined) this.#sources.delete(source);
      this.near.clear();
      this.secrets = this.notes = this.pawns = EMPTY;
      this.saved = frame.saved;
    }
    this.secrets = frame.secrets ?? this.secrets;
    this.notes = frame.notes ?? this.notes;
    const latest = (frame.time ?? 0) + MAX_LEAD_MS;
    let oldest = Infinity;
    for (const member of frame.far) this.near.delete(member);
    for (const [source, given] of this.#samplesIn(frame)) {
      const sample = given.time > latest ? { ...given, time: latest } : given;
      const known = this.#sources.get(source);
      const isPose = sample.near !== undefined;
      const wasFar = isPose && !this.near.has(source);
      if (sample.near) this.near.add(source);
      const isOld = isPose && known && sample.time < known.latest.time;
      this.#overtaken.delete(source);
      if (isOld && !this.members.get(source)?.away) this.#overtaken.set(source, sample);
      // Starting values are no motion, nor is news from afar: nothing slides in from where it never was.
      else if (!known || wasFar || isOld || (sample.ready && !known.latest.ready)) this.#startFrom(source, sample);
      else {
        if (!sample.rest && sample.time > known.latest.time && !mine(source)) oldest = Math.min(oldest, sample.time);
        known.push(sample, this.renderClock.gap, now);
      }
    }
    for (const [source, fields] of frame.digest) {
      const latest = this.#sources.get(source)?.latest;
      if (latest && !this.near.has(source))
        this.#startFrom(source, { ...latest, tree: freeze({ ...latest.tree, ...fields }) });
    }
    // The clock reads 0 until the first pong.
    if (now && oldest < Infinity) this.renderClock.observe(performance.now(), now, oldest);
  }

  #startFrom(source: number, sample: Sample): void {
    const fields = source === SHARED_SOURCE ? undefined : this.#fields;
    this.#overtaken.delete(source);
    this.#sources.set(
      source,
      fields && this.#predicts ? new DeadReckoning(sample, fields) : new SampleBuffer(sample, this.#historyMs, fields),
    );
  }

  /** With what the rules have set in place of what pages wrote. Each is to be stored before the next is asked for. */
  *#samplesIn({ pawns: ruled, samples }: Frame): Generator<[number, Sample]> {
    const before = this.pawns;
    const pawns: Pawns = ruled?.tree ?? before;
    this.pawns = pawns;
    if (ruled) {
      for (const { n, id } of this.members.values()) {
        const sample = sampleOfPawn(ruled, pawnOf(before, id), id, this.#sources.get(n)?.latest);
        if (sample) yield [n, sample];
      }
    }
    for (const [source, sample] of samples) {
      const id = pawns !== EMPTY && this.idOf(source);
      if (!id) yield [source, sample];
      else {
        const known = pawns.moves && this.#sources.get(source)?.latest;
        yield [source, { ...(known || sample), ready: sample.ready, tree: fieldsUnder(pawns, id, sample.tree) }];
      }
    }
  }
}
