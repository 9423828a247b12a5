import type { JsonObject, Patch, Verdict } from "../api.ts";
import type { Link } from "../link/link.ts";
import { refused } from "../outbox/actions.ts";
import { RETRY_MS, type Requests, verdictIn } from "../outbox/requests.ts";
import { UNDONE, type UndoLog } from "../outbox/undo-log.ts";
import { EMPTY, isObject } from "../state/json.ts";
import { checkSize, jsonSize, PROFILE_BYTES, STATE_BYTES } from "../state/limits.ts";
import { copyOf, isPatch, mergeProfile } from "../state/merge.ts";
import type { ProfileNews } from "../wire/messages.ts";

/** What a write counts for at least, which bounds their number too. */
const LEAST_BYTES = 128;

interface Unstored {
  readonly patches: JsonObject[];
  readonly bytes: number;
  readonly settle: (verdict: Verdict) => void;
}

/** Plain JSON cannot say `replace`, so a patch that deletes those places goes first. */
const clearing = (patch: unknown): unknown =>
  isPatch(patch)
    ? Object.fromEntries(Object.entries(patch).map(([key, value]) => [key, clearing(value)]))
    : isObject(patch)
      ? null
      : undefined;

const patchesOf = (writes: Unstored[]) => writes.flatMap((write) => write.patches);

/** This page's profile: what the hub has, and the writes on their way there, which are sent until they are answered. */
export class OwnProfile {
  tree = EMPTY;
  /** The hub has sent it on this link, and so takes writes. */
  #isLinked = false;
  #stored: JsonObject | undefined;
  readonly #unstored: Unstored[] = [];
  /** Those of them that are on their way. */
  #sent: Unstored[] = [];
  readonly #link: Link;
  readonly #requests: Requests;
  readonly #undoLog: UndoLog;

  constructor(link: Link, requests: Requests, undoLog: UndoLog) {
    this.#link = link;
    this.#requests = requests;
    this.#undoLog = undoLog;
  }

  receive({ data, patch }: ProfileNews): void {
    this.#stored = mergeProfile((patch && this.#stored) ?? EMPTY, patch ?? data);
    this.#isLinked = true;
    this.#rebase();
  }

  set(patch: Patch): Promise<Verdict> {
    // It would be written over by a game that takes the player for a new one.
    if (!this.#stored) throw new Error("The profile cannot be reached right now.");
    const unstored = this.#unstored;
    const tree = mergeProfile(this.tree, patch);
    const patches = [clearing(patch), patch].map((each) => copyOf(each, "profile") as JsonObject);
    const bytes = LEAST_BYTES + jsonSize(patches);
    checkSize("A profile", jsonSize(tree), PROFILE_BYTES);
    const backlog = unstored.reduce((sum, write) => sum + write.bytes, bytes);
    checkSize("The profile's unstored writes", backlog, STATE_BYTES);
    this.tree = tree;
    this.#undoLog.onUndo(() => {
      if (unstored.length > this.#sent.length) unstored.pop()?.settle(refused(UNDONE));
      this.#rebase();
    });
    // Not before the calling callback has returned, since that may be an action which is then refused.
    Promise.resolve().then(() => this.send());
    return new Promise((settle) => unstored.push({ patches, bytes, settle }));
  }

  /** One request at a time, unless there may be no later chance. */
  async send(isLast?: boolean): Promise<void> {
    const unstored = this.#unstored;
    const { length } = this.#sent;
    if (!this.#isLinked || !this.#link.up || length === unstored.length || (length && !isLast)) return;
    const sent = [...unstored];
    const patches = patchesOf(sent);
    this.#sent = sent;
    const answer = await this.#requests.ask({ t: "patch", patches });
    if (answer.again) await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    if (this.#sent !== sent) return;
    if (answer.ok) this.#stored = patches.reduce(mergeProfile, this.#stored as JsonObject);
    this.#sent = [];
    if (!answer.again) this.settle(verdictIn(answer), sent.length);
    this.send();
  }

  /** Answers the oldest writes, or all. */
  settle(verdict: Verdict, count = Infinity): void {
    for (const write of this.#unstored.splice(0, count)) write.settle(verdict);
    this.#rebase();
  }

  dropped(): void {
    this.#isLinked = false;
    this.#sent = [];
  }

  /** What a room inside the page had says nothing of the hub's. */
  movedOn(): void {
    this.dropped();
    this.#stored = undefined;
  }

  #rebase(): void {
    this.tree = patchesOf(this.#unstored).reduce(mergeProfile, this.#stored ?? EMPTY);
  }
}
