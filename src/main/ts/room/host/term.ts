import type { JsonObject, Result } from "../api.ts";
import type { Inputs } from "../outbox/inputs.ts";
import type { HostWrites } from "../outbox/outbox.ts";
import { Source } from "../outbox/source.ts";
import { EMPTY } from "../state/json.ts";
import { jsonSize, NOTES_BYTES, STATE_BYTES, type Tally, tally, UNANSWERED_ACTIONS } from "../state/limits.ts";
import { merge } from "../state/merge.ts";
import { cut } from "../state/text.ts";
import { type Call, REFUSED, type WireVerdict, type Write } from "../wire/messages.ts";
import { InputQueue } from "./input-queue.ts";
import type { Judge } from "./judge.ts";

export type HostTree = "shared" | "secrets" | "notes";
export type HostState = Record<HostTree | "pawns", JsonObject>;

type Given = WireVerdict & { readonly member: number };

/** What a page would keep of its own player. */
export interface Bot {
  readonly n: number;
  readonly player: Source;
  readonly inputs: Inputs;
}

function toResult(given: string | Result | null | undefined): Result {
  const { winner, team, text } = typeof given === "string" ? ({ winner: given } as Result) : (given ?? {});
  return {
    ...(typeof winner === "string" && { winner: cut(winner, 64) }),
    ...(Number.isInteger(team) && { team }),
    ...(text !== undefined && text !== null && { text: cut(`${text}`, 200) }),
  };
}

let terms = 0;

/** What this page does as host, for one epoch of one match. Dropping it undoes all that the hub did not take. */
export class HostTerm implements HostWrites {
  readonly serial = ++terms;
  readonly epoch: number;
  readonly shared: Source;
  readonly secrets: Source;
  readonly notes: Source;
  readonly pawns: Source;
  /** By id. */
  readonly bots = new Map<string, Bot>();
  /** For each member, the time at which its page drew the others as it made its last applied input. */
  readonly seenAt = new Map<number, number>();
  /** The same for the action that is being judged, if it says. */
  acting: { readonly member: number; readonly seenAt: number } | undefined;
  readonly #queues = new Map<number, InputQueue>();
  stateSize: Tally;
  #notesSize: Tally;
  #calls: (Call & { readonly from: string | undefined })[] = [];
  /** Each member's latest verdicts, as many as can be unanswered, for a room that is restored without them. */
  readonly #given = new Map<number, Given[]>();
  #unsent: Given[] = [];
  #result: Result | undefined;
  #resultDue = false;
  #resuming = false;
  #published = false;

  constructor({ shared, secrets, notes, pawns }: HostState, epoch: number, frameMs: number, SharedSource = Source) {
    this.epoch = epoch;
    this.shared = new SharedSource(shared, frameMs);
    this.secrets = new Source(secrets);
    this.notes = new Source(notes);
    this.pawns = new Source(pawns, 0, true);
    this.stateSize = tally({ shared, secrets }, jsonSize(shared) + jsonSize(secrets) - "{}".length);
    this.#notesSize = tally(notes, jsonSize(notes));
  }

  get state(): HostState {
    return { shared: this.shared.tree, secrets: this.secrets.tree, notes: this.notes.tree, pawns: this.pawns.tree };
  }

  get urgent(): boolean {
    return this.#resultDue || this.#resuming || this.#unsent.length > 0;
  }

  get ended(): boolean {
    return !!this.#result;
  }

  get dueAt(): number {
    return Math.min(...this.#sources.map((source) => source.dueAt));
  }

  get #sources(): Source[] {
    return [this.shared, this.secrets, this.notes, this.pawns, ...Array.from(this.bots.values(), (bot) => bot.player)];
  }

  queueOf(member: number): InputQueue {
    if (!this.#queues.has(member)) this.#queues.set(member, new InputQueue());
    return this.#queues.get(member) as InputQueue;
  }

  /** The tree after `patch`, counted against its limit. The caller stores it. */
  admit(name: HostTree, patch: unknown): JsonObject {
    const after = merge(this[name].tree, patch, name);
    if (Object.hasOwn(after, "set")) throw new TypeError(`${name}.set is taken; choose another key.`);
    if (name === "notes") this.#notesSize = this.#notesSize.next(after, "The notes", NOTES_BYTES);
    else {
      const state = { shared: this.shared.tree, secrets: this.secrets.tree, [name]: after };
      this.stateSize = this.stateSize.next(state, "Shared state with secrets", STATE_BYTES);
    }
    return after;
  }

  /** Sends the starting values, even if there are none. */
  publish(time: number): void {
    if (!this.#published) this.shared.announce(time);
    this.#published = true;
  }

  end(result: string | Result | null | undefined): void {
    if (this.#result) return;
    this.#result = toResult(result);
    this.#resultDue = true;
  }

  /** Returns what takes every later write, and a later result, back. */
  mark(): () => void {
    const sources = this.#sources.map((source) => source.mark());
    const before = [this.stateSize, this.#notesSize, this.#result, this.#resultDue] as const;
    return () => {
      for (const restore of sources) restore();
      [this.stateSize, this.#notesSize, this.#result, this.#resultDue] = before;
    };
  }

  /** `from` is undefined for a sender who has left. */
  called(call: Call, from: string | undefined): void {
    this.#calls.push({ ...call, from });
  }

  get hasCalls(): boolean {
    return this.#calls.length > 0;
  }

  /** Answers the waiting calls for as long as `next` gives a judge, or an outcome to refuse with. */
  judge(next: () => Judge | number | null): void {
    for (let rule = next(); rule && this.hasCalls; rule = next()) {
      const { member, number, from, name, data } = this.#calls.shift() as Call & { from?: string };
      const given = this.#given.get(member) ?? [];
      if (number > (given.at(-1)?.number ?? 0)) {
        const outcome = typeof rule === "number" ? rule : from ? rule(from, name, data) : REFUSED;
        const verdict = { member, number, outcome };
        if (given.push(verdict) > UNANSWERED_ACTIONS) given.shift();
        this.#given.set(member, given);
        this.#unsent.push(verdict);
      }
      // A call with the number 0 is no action: it says what the sender of the next one saw.
      this.acting = number ? undefined : { member, seenAt: Number(data) };
    }
  }

  forget(member: number): void {
    for (const table of [this.#given, this.#queues, this.seenAt]) table.delete(member);
  }

  dropCalls(): void {
    this.#calls = [];
  }

  /** After a resume: everything again, with the verdicts above those that the hub has `applied`. */
  resend(time: number, applied: Readonly<Record<number, number>>): void {
    for (const source of this.#sources) if (source !== this.pawns || source.tree !== EMPTY) source.resend(time);
    this.#unsent = [...this.#given.values()].flat().filter(({ member, number }) => number > (applied[member] ?? 0));
    this.#resultDue = !!this.#result;
    this.#resuming = true;
  }

  /** Adds the host's sections. */
  fill(write: Write, local: number, ready: boolean, exact: boolean): void {
    if (this.#resultDue) write.over = this.#result;
    write.shared = this.shared.take(local, ready, exact || this.#resultDue);
    write.pawns = this.pawns.take(local, ready, true);
    write.secrets = this.secrets.take(local, ready, true);
    write.notes = this.notes.take(local, ready, true);
    write.bots = [...this.bots.values()].flatMap(({ n, player }) => {
      const sample = player.take(local, ready, exact || this.#resultDue);
      return sample ? { ...sample, bot: n } : [];
    });
    write.verdicts = this.#unsent.splice(0);
    this.#resultDue = this.#resuming = false;
  }
}
