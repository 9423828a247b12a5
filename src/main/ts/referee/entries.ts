import type { Verdict } from "../room/api.ts";
import { refused } from "../room/outbox/actions.ts";
import { UNDONE, type UndoLog } from "../room/outbox/undo-log.ts";
import type { ByteWriter } from "../room/wire/bytes.ts";
import type { Call } from "../room/wire/messages.ts";

/** What a write counts for at least, as in the hub's `Journal`. */
const LEAST_BYTES = 512;
/** Sets these messages apart from a hosting page's. */
const PROGRESS = 2;

/** The patches are JSON. `before` undoes `patch`. */
interface Change {
  readonly person: string;
  readonly before: string;
  readonly patch: string;
  readonly blind: boolean;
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

interface Entry {
  readonly id: number;
  readonly match: number;
  readonly action: Call | undefined;
  readonly writes: Write[];
  readonly callers: ((verdict: Verdict) => void)[];
}

/** The rules' writes to profiles and boards, from the call until the hub says how they went. An action's are one entry. */
export class Entries {
  isFull = false;
  #space = 0;
  #lastId = 0;
  readonly #unsent: Entry[] = [];
  readonly #sent = new Map<number, Entry["callers"]>();
  readonly #wanted = new Set<string>();
  readonly #undoLog: UndoLog;

  constructor(undoLog: UndoLog) {
    this.#undoLog = undoLog;
  }

  receive(news: EntryNews): void {
    if (news.t === "space") [this.#space, this.isFull] = [news.bytes, news.full];
    else {
      for (const settle of this.#sent.get(news.id) ?? []) settle(news.reason ? refused(news.reason) : { ok: true });
      this.#sent.delete(news.id);
    }
  }

  /** Nothing if too much is waiting already. */
  add(write: Write, match: number, action: Call | undefined): Promise<Verdict> | undefined {
    const bytes = Math.max(
      LEAST_BYTES,
      "change" in write ? Buffer.byteLength(write.change.before + write.change.patch) : 0,
    );
    if (bytes > this.#space) return undefined;
    this.#space -= bytes;
    if (!action || this.#unsent.at(-1)?.action !== action) {
      this.#unsent.push({ id: ++this.#lastId, match, action, writes: [], callers: [] });
    }
    const { writes, callers } = this.#unsent.at(-1) as Entry;
    writes.push(write);
    this.#undoLog.onUndo(() => {
      this.#space += bytes;
      writes.pop();
      callers.pop()?.(refused(UNDONE));
      if (!writes.length) this.#unsent.pop();
    });
    return new Promise((settle) => callers.push(settle));
  }

  /** Asks the hub for the lease on that person's profile. */
  want(person: string): void {
    this.#wanted.add(person);
  }

  writeTo(out: ByteWriter): void {
    const send = (message: object) => out.byte(PROGRESS).string(JSON.stringify(message));
    for (const { id, match, action, writes, callers } of this.#unsent.splice(0)) {
      this.#sent.set(id, callers);
      send({ t: "entry", id, match, member: action?.member, action: action?.number, writes });
    }
    for (const person of this.#wanted) send({ t: "want", person });
    this.#wanted.clear();
  }
}
