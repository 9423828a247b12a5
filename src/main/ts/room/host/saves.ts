import type { Json, Verdict } from "../api.ts";
import { refused } from "../outbox/actions.ts";
import { RETRY_MS, type Requests, verdictIn } from "../outbox/requests.ts";
import { UNDONE, type UndoLog } from "../outbox/undo-log.ts";
import type { Save } from "../wire/messages.ts";

/** A save, and the callers whom it answers: its own, and those of the saves that it took the place of. */
interface Pending {
  readonly save: Save;
  readonly callers: ((verdict: Verdict) => void)[];
}

/**
 * The host's saves. Of those made while one is on its way only the newest is sent, and one that fails is sent again.
 * The hub retries too, and each covers a loss that the other cannot: its copy outlasts a host who leaves, and this one
 * outlasts a node that is killed while the database is down, since a checkpoint holds no unwritten save.
 */
export class Saves {
  /** Why the newest save has not been written, while it is being tried again. */
  problem: string | null = null;
  readonly #undoLog: UndoLog;
  readonly #matchEnded: () => boolean;
  readonly #requests: Requests;
  readonly #changed: () => void;
  #waiting: Pending | undefined;
  #onItsWay: Pending | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

  /** `changed` is told when `problem` has. */
  constructor(undoLog: UndoLog, requests: Requests, matchEnded: () => boolean, changed: () => void) {
    this.#undoLog = undoLog;
    this.#matchEnded = matchEnded;
    this.#requests = requests;
    this.#changed = changed;
  }

  add(data: Json, match: number, epoch: number): Promise<Verdict> {
    const before = this.#waiting;
    const sameTerm = before?.save.match === match && before.save.epoch === epoch;
    if (!sameTerm) this.flush();
    const callers = sameTerm ? before.callers : [];
    this.#waiting = { save: { t: "save", match, epoch, data }, callers };
    this.#undoLog.onUndo(() => {
      if (!this.#waiting) return;
      callers.pop()?.(refused(UNDONE));
      this.#waiting = sameTerm ? before : undefined;
    });
    this.hurry();
    return new Promise((settle) => callers.push(settle));
  }

  /**
   * Sends the waiting save if it is its turn, or if the match has ended and the leader may start the next at any moment.
   * Not before the calling callback has returned, since that may be an action which is then refused.
   */
  hurry(): void {
    Promise.resolve().then(() => (!this.#onItsWay || this.#matchEnded()) && this.flush());
  }

  /** A save that waits its turn goes now, ahead of something that would make it too late. */
  flush(): void {
    const pending = this.#waiting;
    if (!pending) return;
    clearTimeout(this.#retry);
    this.#waiting = undefined;
    this.#onItsWay = pending;
    this.#requests.ask(pending.save).then((answer) => {
      for (const settle of pending.callers) settle(verdictIn(answer));
      if (this.#onItsWay !== pending) return;
      this.#onItsWay = undefined;
      if (this.#waiting) this.flush();
      else if (answer.again) {
        this.#waiting = { save: pending.save, callers: [] };
        this.#retry = setTimeout(() => this.flush(), RETRY_MS);
      }
      this.#setProblem((answer.again && answer.reason) || null);
    });
  }

  #setProblem(problem: string | null): void {
    if (problem === this.problem) return;
    this.problem = problem;
    this.#changed();
  }
}
