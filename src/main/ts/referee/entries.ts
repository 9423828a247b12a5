import type { Verdict } from "../room/api.ts";
import { refused } from "../room/outbox/actions.ts";
import { UNDONE, type UndoLog } from "../room/outbox/undo-log.ts";

/** What a write counts for at least, as in the hub's `Journal`. */
const LEAST_BYTES = 512;

/** The patches are JSON. `before` undoes `patch`. A `gain` holds whatever the profile has become. */
interface Change {
  readonly person: string;
  readonly before: string;
  readonly patch: string;
  readonly blind: boolean;
  readonly gain: boolean;
}

interface Score {
  readonly board: string;
  readonly keep: string;
  readonly reset: string;
  readonly player: string;
  readonly value: number;
  readonly at: number;
}

export type Write = { readonly change: Change } | { readonly score: Score };

export type EntryNews =
  /** How many more bytes may wait for the database, and whether its space is used up. */
  | { readonly t: "space"; readonly bytes: number; readonly full: boolean }
  | { readonly t: "stored"; readonly id: number; readonly reason?: string };

/** Where a write was made. The hub makes one entry of those that count together. */
export interface Origin {
  readonly match: number;
  readonly callback: number;
  readonly member?: number;
  readonly action?: number;
}

export type EntryRequest =
  ({ readonly t: "write"; readonly id: number } & Origin & Write) | { readonly t: "want"; readonly person: string };

/** The rules' writes to profiles and boards, from the call until the hub says how they went. */
export class Entries {
  isFull = false;
  #space = 0;
  #lastId = 0;
  readonly #unsent: EntryRequest[] = [];
  readonly #callers = new Map<number, (verdict: Verdict) => void>();
  readonly #wanted = new Set<string>();
  readonly #undoLog: UndoLog;

  constructor(undoLog: UndoLog) {
    this.#undoLog = undoLog;
  }

  receive(news: EntryNews): void {
    if (news.t === "space") [this.#space, this.isFull] = [news.bytes, news.full];
    else this.#settle(news.id, news.reason);
  }

  /** Nothing if too much is waiting already. */
  add(write: Write, origin: Origin): Promise<Verdict> | undefined {
    const bytes = Math.max(
      LEAST_BYTES,
      "change" in write ? Buffer.byteLength(write.change.before + write.change.patch) : 0,
    );
    if (bytes > this.#space) return undefined;
    this.#space -= bytes;
    const id = ++this.#lastId;
    this.#unsent.push({ t: "write", id, ...origin, ...write });
    this.#undoLog.onUndo(() => {
      this.#space += bytes;
      this.#unsent.pop();
      this.#settle(id, UNDONE);
    });
    return new Promise((settle) => this.#callers.set(id, settle));
  }

  #settle(id: number, refusal: string | undefined): void {
    this.#callers.get(id)?.(refusal ? refused(refusal) : { ok: true });
    this.#callers.delete(id);
  }

  /** Asks the hub for the lease on that person's profile. */
  want(person: string): void {
    this.#wanted.add(person);
  }

  take(): EntryRequest[] {
    const requests = this.#unsent.splice(0);
    for (const person of this.#wanted) requests.push({ t: "want", person });
    this.#wanted.clear();
    return requests;
  }
}
