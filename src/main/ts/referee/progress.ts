import type { BoardSpec } from "../game/api.ts";
import type { JsonObject, Patch, Room, Verdict } from "../room/api.ts";
import { refused } from "../room/outbox/actions.ts";
import type { UndoLog } from "../room/outbox/undo-log.ts";
import { EMPTY } from "../room/state/json.ts";
import { checkSize, jsonSize, PROFILE_BYTES } from "../room/state/limits.ts";
import { mergeProfile, raised } from "../room/state/merge.ts";
import type { Call } from "../room/wire/messages.ts";
import type { Entries, Origin, Write } from "./entries.ts";
import type { Holding, Holdings } from "./holdings.ts";
import { between } from "./merge-patch.ts";

export type Boards = ReadonlyMap<string, BoardSpec>;

const NOBODY = "Only a person who is in the room, or has just left, has a profile and scores.";

/** Ends an action at its first use of a profile that it cannot have now. It is no fault of the game's. */
export class Interruption extends Error {}

/** The database cannot take a write for now. */
class Unavailable extends Error {}

/** One run of an action. If either field is set by its end, none of it counts. */
export interface Attempt {
  readonly call: Call;
  /** It is to be run again once the room has this profile. */
  waitsFor?: Holding;
  failed?: boolean;
}

/** The calls for profiles and boards, as a referee has them. */
export class Progress {
  /** There while a player's action runs. */
  attempt: Attempt | undefined;
  readonly #holdings: Holdings;
  readonly #entries: Entries;
  readonly #undoLog: UndoLog;
  readonly #boards: Boards;
  readonly #place: () => Origin;
  /** A write that changes nothing is on disk when the last one is. */
  readonly #lastWrite = new WeakMap<Holding, Promise<Verdict> | undefined>();

  constructor(holdings: Holdings, entries: Entries, undoLog: UndoLog, boards: Boards, place: () => Origin) {
    this.#holdings = holdings;
    this.#entries = entries;
    this.#undoLog = undoLog;
    this.#boards = boards;
    this.#place = place;
  }

  readonly calls: Pick<Room, "profile" | "setProfile" | "earn" | "score"> = {
    profile: (id) => {
      const holding = this.#holdings.of(id);
      if (holding) this.#need(holding, !holding.isKnown);
      return holding?.tree ?? EMPTY;
    },
    setProfile: (id, patch) =>
      this.#write(id, (holding) => {
        this.#need(holding, true);
        return this.#change(holding, patch);
      }),
    earn: (id, amounts) => this.#write(id, (holding) => this.#change(holding, raised(holding.tree, amounts), amounts)),
    score: (board, id, value) => this.#write(id, () => this.#score(board, id, value)),
  };

  /** An action may spend, so it has to wait for the lease. Without one in sight it may still read what is known. */
  #need(holding: Holding, cannotDoWithout: boolean): void {
    const { attempt } = this;
    if (!attempt || holding.lease === "held") return;
    if (holding.lease === "unreachable" && !cannotDoWithout) return;
    attempt.waitsFor = holding;
    throw new Interruption("This action has to wait for a profile.");
  }

  /** A write that is refused takes its action with it. */
  #write(playerId: string, run: (holding: Holding) => Promise<Verdict>): Promise<Verdict> {
    const holding = this.#holdings.of(playerId);
    try {
      return holding ? run(holding) : Promise.resolve(refused(NOBODY));
    } catch (error) {
      if (error instanceof Interruption) throw error;
      if (this.attempt) this.attempt.failed = true;
      if (!(error instanceof Unavailable)) reportError(error);
      return Promise.resolve(refused((error as Error).message));
    }
  }

  /** `gains` are the same change as amounts, which hold whatever the profile turns out to be. */
  #change(holding: Holding, given: Patch, gains?: JsonObject): Promise<Verdict> {
    const { person, tree: before, isKnown } = holding;
    const after = mergeProfile(before, given);
    const last = this.#lastWrite.get(holding);
    if (after === before) return last ?? Promise.resolve({ ok: true });
    const bytes = checkSize("A profile", jsonSize(after), PROFILE_BYTES);
    if (this.#entries.isFull && bytes > jsonSize(before)) this.#refuseAsFull();
    const stored = this.#add({
      change: {
        person,
        before: JSON.stringify(gains ? EMPTY : between(after, before)),
        patch: JSON.stringify(gains ?? between(before, after)),
        blind: !(gains || isKnown),
        gain: !!gains,
      },
    });
    holding.tree = after;
    this.#lastWrite.set(holding, stored);
    this.#undoLog.onUndo(() => {
      holding.tree = before;
      this.#lastWrite.set(holding, last);
    });
    return stored;
  }

  #score(board: string, player: string, value: number): Promise<Verdict> {
    const declared = this.#boards.get(board);
    if (!declared) throw new TypeError(`g.score: "${board}" is not among the game's boards.`);
    if (!Number.isFinite(value)) throw new TypeError(`g.score: the value must be a number, not ${value}.`);
    if (this.#entries.isFull) this.#refuseAsFull();
    const { keep = "highest", reset = "never" } = declared;
    return this.#add({ score: { board, keep, reset, player, value, at: Date.now() } });
  }

  #refuseAsFull(): never {
    throw new Unavailable("The hub is busy: its space for saves is full.");
  }

  #add(write: Write): Promise<Verdict> {
    const call = this.attempt?.call;
    const stored = this.#entries.add(write, { ...this.#place(), member: call?.member, action: call?.number });
    if (!stored) throw new Unavailable("Too many writes are waiting for the database.");
    return stored;
  }
}
