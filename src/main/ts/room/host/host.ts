import type { Room } from "../api.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { ACCEPTED, MATCH_OVER, NO_RULES } from "../wire/messages.ts";
import { type Judge, outcomeOf } from "./judge.ts";
import type { HostTerm } from "./term.ts";

/** How long actions wait for an `onAction` to be set. */
const RULES_WAIT_MS = 2000;

/** This page's side as host: whether it is one, and the judging of actions, each of which takes effect whole or not at all. */
export class Host {
  /** There while this page hosts. */
  term: HostTerm | undefined;
  onAction: Room["onAction"] = null;
  readonly #outbox: Outbox;
  readonly #takesActions: () => boolean;
  #rulesTimer: ReturnType<typeof setTimeout> | undefined;
  #closed = false;

  constructor(outbox: Outbox, takesActions: () => boolean) {
    this.#outbox = outbox;
    this.#takesActions = takesActions;
  }

  /** Answers the calls that can be answered. `waited`: they have had their time for an `onAction` to be set. */
  judge(waited = false): void {
    this.term?.judge(() => this.#nextJudge(waited));
    if (!this.onAction && !this.#closed && this.term?.hasCalls) {
      this.#rulesTimer ??= setTimeout(() => {
        this.#rulesTimer = undefined;
        this.judge(true);
      }, RULES_WAIT_MS);
    }
    this.#outbox.schedule();
  }

  /** The same, once the calling code has returned. */
  judgeSoon(): void {
    Promise.resolve().then(() => this.judge());
  }

  /** A bot's action has no way to go, and is judged at once. */
  judgeNow(...action: Parameters<Judge>): number {
    const judge = this.#nextJudge(true) ?? MATCH_OVER;
    this.#outbox.schedule();
    return typeof judge === "number" ? judge : judge(...action);
  }

  /** Inside `onAction`: what has been written so far stands, even if the action is refused. */
  commit(): void {
    if (this.#outbox.undoLog.isOpen) this.#begin();
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#rulesTimer);
  }

  #nextJudge(waited: boolean): Judge | number | null {
    const { onAction } = this;
    if (this.#outbox.held || this.#closed) return null;
    if (!this.#takesActions()) return MATCH_OVER;
    if (!onAction) return waited ? NO_RULES : null;
    return (...action) => {
      this.#begin();
      const outcome = outcomeOf(onAction, action);
      this.#outbox.undoLog.close(outcome === ACCEPTED);
      return outcome;
    };
  }

  /** What is written from here on can be taken back. */
  #begin(): void {
    const { undoLog, player } = this.#outbox;
    undoLog.open();
    undoLog.onUndo(player.mark());
    if (this.term) undoLog.onUndo(this.term.mark());
  }
}
