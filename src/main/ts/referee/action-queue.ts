import type { Room } from "../room/api.ts";
import type { HostTerm } from "../room/host/term.ts";
import type { Session } from "../room/session/session.ts";
import { jsonSize, KB } from "../room/state/limits.ts";
import { type Call, NOT_STORED, REFUSED } from "../room/wire/messages.ts";
import type { Entries } from "./entries.ts";
import type { Holding, Lease } from "./holdings.ts";
import type { Attempt, Progress } from "./progress.ts";

/** The hub hands over 256 actions or 32 KB at a time, and those that sit an outage out must leave room for the rest. */
const PARKED_ACTIONS = 64;
const PARKED_BYTES = 8 * KB;

interface Action {
  readonly call: Call;
  readonly seenAt: number | undefined;
  /** The profile that it needs, and how that stood when it was last tried. */
  wait?: { readonly holding: Holding; readonly lease: Lease; readonly isKnown: boolean };
}

const waits = ({ wait }: Action) =>
  !!wait && wait.holding.lease === wait.lease && wait.holding.isKnown === wait.isKnown;

/** It waits for the database, which may take long. */
const isParked = (action: Action) => waits(action) && action.wait?.lease === "unreachable";

/**
 * Judges players' actions in the order of their arrival. One that needs a profile which the room lacks is taken back and
 * waits, while other players' go past. Its sender's later ones wait behind it for a hand-over. In an outage they go
 * ahead, and the first that can be judged has it refused, since one player's actions never change places.
 */
export class ActionQueue {
  #actions: Action[] = [];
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
    return !!this.#next();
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
  }

  /** Judges one at least, and more while there is time. */
  judge(hasTime: () => boolean): void {
    for (let next = this.#next(); next && !this.#session.outbox.held; next = hasTime() ? this.#next() : undefined) {
      this.#tryOut(next);
    }
    for (const { wait } of this.#actions) if (wait) this.#entries.want(wait.holding.person);
  }

  #next(): Action | undefined {
    const heldUp = new Set<number>();
    return this.#actions.find((action) => {
      const { member } = action.call;
      const hasToWait = waits(action) && !!this.#session.replica.idOf(member);
      if (hasToWait && !isParked(action)) heldUp.add(member);
      return !hasToWait && !heldUp.has(member);
    });
  }

  #tryOut(action: Action): void {
    const { host, replica } = this.#session;
    const { call, seenAt } = action;
    const { member, name, data } = call;
    const from = replica.idOf(member);
    const attempt: Attempt = { call };
    this.#attempt = attempt;
    if (!this.#room.started) this.#progress.attempt = attempt;
    this.#act(seenAt === undefined ? undefined : { member, seenAt });
    const outcome = from ? host.judgeNow(from, name, data) : REFUSED;
    this.#act(undefined);
    this.#attempt = this.#progress.attempt = undefined;

    const holding = attempt.waitsFor;
    action.wait = holding && { holding, lease: holding.lease, isKnown: holding.isKnown };
    if (holding && !(isParked(action) && this.#parksTooMuch())) return;
    const overtaken = this.#actions.filter((other) => other.call.member === member && other.call.number < call.number);
    for (const earlier of overtaken) this.#settle(earlier, NOT_STORED);
    this.#settle(action, holding || attempt.failed ? NOT_STORED : outcome);
  }

  #act(acting: HostTerm["acting"]): void {
    const { term } = this.#session.host;
    if (term) term.acting = acting;
  }

  #parksTooMuch(): boolean {
    const parked = this.#actions.filter(isParked);
    return parked.length > PARKED_ACTIONS || jsonSize(parked.map(({ call }) => [call.name, call.data])) > PARKED_BYTES;
  }

  #settle(action: Action, outcome: number): void {
    const { term } = this.#session.host;
    this.#actions.splice(this.#actions.indexOf(action), 1);
    term?.called(action.call, this.#session.replica.idOf(action.call.member));
    term?.judge(() => () => outcome);
  }
}
