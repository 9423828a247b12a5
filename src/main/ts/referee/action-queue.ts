import type { Room } from "../room/api.ts";
import type { Session } from "../room/session/session.ts";
import { type Call, NOT_STORED, REFUSED } from "../room/wire/messages.ts";
import type { Entries } from "./entries.ts";
import type { Holding } from "./holdings.ts";
import type { Attempt, Progress } from "./progress.ts";

interface Action {
  readonly call: Call;
  readonly seenAt: number | undefined;
}

/**
 * Judges players' actions in the order of their arrival. One that needs a profile which another room has is taken back
 * and waits, and so do its sender's later ones. The others go past.
 */
export class ActionQueue {
  #actions: Action[] = [];
  /** By member number. */
  readonly #waiting = new Map<number, Holding>();
  #attempt: Attempt | undefined;
  readonly #session: Session;
  readonly #room: Room;
  readonly #progress: Progress;
  readonly #entries: Entries;

  /** The room's `onAction` has to be set by now. */
  constructor(session: Session, room: Room, progress: Progress, entries: Entries) {
    this.#session = session;
    this.#room = room;
    this.#progress = progress;
    this.#entries = entries;
    const { host } = session;
    const { onAction } = host;
    const { commit } = room.loop;
    host.onAction = (...action) => {
      const result = onAction?.(...action);
      // The game may have caught the interruption.
      return this.#attempt?.waitsFor || this.#attempt?.failed ? false : result;
    };
    // What runs before this, such as a greeting, is no part of the action.
    room.loop.commit = () => {
      commit();
      progress.attempt = this.#attempt;
    };
  }

  /** There is one that need not wait. */
  get isDue(): boolean {
    return this.#next() >= 0;
  }

  add(calls: readonly Call[]): void {
    // A call with the number 0 says what the sender of the next one saw.
    calls.forEach((call, index) => {
      const aim = calls[index - 1];
      if (call.number) this.#actions.push({ call, seenAt: aim?.number === 0 ? Number(aim.data) : undefined });
    });
  }

  clear(): void {
    this.#actions = [];
    this.#waiting.clear();
  }

  /** Judges one at least, and more while there is time. */
  judge(hasTime: () => boolean): void {
    for (const [member, { lease }] of this.#waiting) {
      if (lease !== "elsewhere" || !this.#session.replica.idOf(member)) this.#waiting.delete(member);
    }
    for (let at = this.#next(); at >= 0 && !this.#session.outbox.held; at = hasTime() ? this.#next() : -1) {
      if (this.#tryOut(this.#actions[at] as Action)) this.#actions.splice(at, 1);
    }
    for (const { person } of this.#waiting.values()) this.#entries.want(person);
  }

  #next(): number {
    return this.#actions.findIndex(({ call }) => !this.#waiting.has(call.member));
  }

  /** False if it has to wait. */
  #tryOut({ call, seenAt }: Action): boolean {
    const { host, replica } = this.#session;
    const { term } = host;
    if (!term) return true;
    const { member, name, data } = call;
    const from = replica.idOf(member);
    const attempt: Attempt = { call };
    this.#attempt = attempt;
    if (!this.#room.started) this.#progress.attempt = attempt;
    term.acting = seenAt === undefined ? undefined : { member, seenAt };
    const outcome = from ? host.judgeNow(from, name, data) : REFUSED;
    this.#attempt = this.#progress.attempt = term.acting = undefined;
    if (attempt.waitsFor) this.#waiting.set(member, attempt.waitsFor);
    else {
      term.called(call, from);
      term.judge(() => () => (attempt.failed ? NOT_STORED : outcome));
    }
    return !attempt.waitsFor;
  }
}
