import { NO_PROMISES } from "../../common/async.ts";
import type { Json, Verdict } from "../api.ts";
import {
  ACTION_BYTES,
  checkName,
  checkSize,
  jsonSize,
  UNANSWERED_ACTION_BYTES,
  UNANSWERED_ACTIONS,
} from "../state/limits.ts";
import { copyOf } from "../state/merge.ts";
import {
  ACCEPTED,
  type Acts,
  EARLY,
  MATCH_OVER,
  type Named,
  NO_RULES,
  NOT_STORED,
  PROMISED,
  REFUSED,
  type WireVerdict,
} from "../wire/messages.ts";
import { UNDONE, type UndoLog } from "./undo-log.ts";

const MAX_WAITING = 100_000;
/** Actions that were made this close together saw the same screen frame. */
const SAME_SIGHT_MS = 8;

interface Pending extends Named {
  data: Json;
  readonly match: number;
  readonly seenAt: number;
  bytes: number;
  readonly settle: (verdict: Verdict) => void;
}

export const refused = (reason: string): Verdict => ({ ok: false, reason });

export function verdictOf(outcome: number): Verdict {
  if (outcome === ACCEPTED || outcome === REFUSED) return { ok: outcome === ACCEPTED };
  if (outcome === NO_RULES) return refused("The host has no onAction.");
  if (outcome === NOT_STORED) return refused("What that action changes cannot be stored.");
  if (outcome === PROMISED) return refused(NO_PROMISES);
  return refused(outcome === MATCH_OVER ? "That match is not running." : "Watchers cannot act.");
}

/** A copy of what a game gave to `act`, within the limits. */
export function actionOf(name: string, input: unknown): Named & { readonly bytes: number } {
  const data = copyOf(input, "data");
  const bytes = checkSize("An action's data", jsonSize(data), ACTION_BYTES);
  return { name: checkName("An action's name", name), data, bytes };
}

/** This page's actions, from `act` to their verdicts. They are numbered in a row, so a place in the queue is a number. */
export class Actions {
  readonly #undoLog: UndoLog;
  readonly #pending: Pending[] = [];
  #sent = 0;
  #sentBytes = 0;
  /** The number of the last action that has its verdict. */
  answered = 0;

  constructor(undoLog: UndoLog) {
    this.#undoLog = undoLog;
  }

  /** There is an action to send, and room for it at the hub. */
  get due(): boolean {
    const next = this.#pending[this.#sent];
    return !!next && this.#sent < UNANSWERED_ACTIONS && this.#sentBytes + next.bytes <= UNANSWERED_ACTION_BYTES;
  }

  add(match: number, seenAt: number, name: string, input: unknown): Promise<Verdict> {
    if (this.#pending.length >= MAX_WAITING) throw new RangeError(`The limit is ${MAX_WAITING} waiting actions.`);
    const action = { match, seenAt, ...actionOf(name, input) };
    this.#undoLog.onUndo(() => this.#pending.length > this.#sent && this.#pending.pop()?.settle(refused(UNDONE)));
    return new Promise((settle) => this.#pending.push({ ...action, settle }));
  }

  /** The next run of actions made in one match, and at one sight. Call while `due`. */
  take(): Acts {
    const start = this.#sent;
    const { match, seenAt } = this.#pending[start] as Pending;
    while (this.due) {
      const next = this.#pending[this.#sent] as Pending;
      if (next.match !== match || Math.abs(next.seenAt - seenAt) > SAME_SIGHT_MS) break;
      this.#sent++;
      this.#sentBytes += next.bytes;
    }
    const { answered } = this;
    return {
      t: "acts",
      match,
      seenAt,
      answered,
      first: answered + start + 1,
      actions: this.#pending.slice(start, this.#sent),
    };
  }

  resend(): void {
    this.#sent = this.#sentBytes = 0;
  }

  /** A verdict also refuses every earlier action that has none. */
  settle({ number, outcome }: WireVerdict): void {
    const early = outcome >= EARLY && this.#pending[number - this.answered - 1];
    if (early) {
      early.settle(verdictOf(outcome - EARLY));
      // It keeps only its number, so that its data holds no later action up.
      if (number - this.answered <= this.#sent) this.#sentBytes -= early.bytes;
      early.bytes = early.data = 0;
    }
    while (outcome < EARLY && this.answered < number && this.#pending.length) {
      const action = this.#pending.shift() as Pending;
      if (this.#sent) {
        this.#sent--;
        this.#sentBytes -= action.bytes;
      }
      action.settle(verdictOf(++this.answered === number ? outcome : MATCH_OVER));
    }
  }

  close(reason: string): void {
    for (const action of this.#pending.splice(0)) action.settle(refused(reason));
  }
}
