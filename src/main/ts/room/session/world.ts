import { isBot } from "../../common/bots.ts";
import { STEP_MS } from "../../common/frame-period.ts";
import type { JsonObject, LoopRules, Patch, SetOptions } from "../api.ts";
import type { Host } from "../host/host.ts";
import type { HostTerm } from "../host/term.ts";
import { Inputs } from "../outbox/inputs.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { Source } from "../outbox/source.ts";
import { fitPatch, initialFields } from "../state/fields.ts";
import { EMPTY, freeze } from "../state/json.ts";
import { type Mask, maskOf, unite } from "../state/mask.ts";
import { merge } from "../state/merge.ts";
import { fieldsUnder, type Pawn, type Pawns, pawnOf } from "../state/pawns.ts";
import type { Member } from "../wire/messages.ts";
import type { Replica } from "./replica.ts";
import type { Settings } from "./settings.ts";

export interface Trees {
  shared: JsonObject;
  pawns: Pawns;
}

/**
 * The shared state and the pawns, in the version that the running code is to get: the rules' own, which is the hub's copy
 * where they run elsewhere, or this page's prediction. So `move` and `simulate` cannot tell a replay from the real step.
 */
export class World {
  /** What the game loop has. */
  rules: LoopRules = {};
  /** The rules' newest state, with this page's pending inputs on top. */
  predicted: Trees | undefined;
  /** `predicted`, while reads and writes go to it. */
  replayed: Trees | undefined;
  /** What the clock reads for the `move` or `simulate` that is running. */
  stepTime: number | undefined;
  /** The keys of the shared state that `simulate` has written. */
  readonly simulated = new Set<string>();
  /** What has jumped of `{shared, players}`, until whoever smooths their motion takes it. */
  snaps: Mask | undefined;
  readonly #settings: Settings;
  readonly #replica: Replica;
  readonly #outbox: Outbox;
  readonly #host: Host;

  constructor(settings: Settings, replica: Replica, outbox: Outbox, host: Host) {
    this.#settings = settings;
    this.#replica = replica;
    this.#outbox = outbox;
    this.#host = host;
  }

  get shared(): JsonObject {
    return this.replayed?.shared ?? this.#host.term?.shared.tree ?? this.#replica.shared;
  }

  get pawns(): Pawns {
    return this.replayed?.pawns ?? this.#host.term?.pawns.tree ?? this.#replica.pawns;
  }

  set pawns(pawns: Pawns) {
    if (this.replayed) this.replayed.pawns = pawns;
    else {
      this.#host.term?.pawns.set(pawns, this.#outbox.writeTime, 0);
      this.#outbox.schedule();
    }
  }

  /** The time at which this page has the things. A predicted world is ahead of the clock, and they belong to it. */
  get thingTime(): number {
    const { writeTime, things } = this.#outbox;
    const ahead = (this.rules.simulate && !this.rules.isRuling?.() && this.predicted?.pawns.time) || -Infinity;
    return Math.max(writeTime, ahead + Math.min(writeTime - things.steppedAt, STEP_MS));
  }

  /** As the member's own page wrote them. */
  written({ id, n }: Member): JsonObject {
    return this.#sourceOf(id)?.tree ?? this.#replica.tree(n);
  }

  /** Of a player whose fields this page writes: its own, or a bot that it plays. */
  #sourceOf(id: string): Source | undefined {
    return id === this.#replica.myId ? this.#outbox.player : this.#host.term?.bots.get(id)?.player;
  }

  /** `me.set` for such a player. */
  write(id: string, fitted: JsonObject, options: SetOptions | undefined): void {
    const source = this.#sourceOf(id);
    const snap = options?.snap ? maskOf(fitted) : undefined;
    if (snap) this.snap({ players: { [id]: snap } });
    if (source) this.store(source, merge(source.tree, fitted, "me"), snap);
  }

  store(source: Source, tree: JsonObject, snap: Mask | undefined): void {
    const outbox = this.#outbox;
    const { predicts, hasLoop } = this.#settings;
    const isMine = source === outbox.player;
    // To a prediction, staying put is news.
    if (tree === source.tree && !(isMine && predicts)) return;
    source.set(tree, outbox.writeTime, performance.now(), snap);
    outbox.schedule(isMine && !hasLoop);
  }

  snap(mask: Mask | undefined): void {
    this.snaps = unite(this.snaps, mask);
  }

  /** Runs a step at `time`. It has pawns of its own, which spares it a copy for each change. */
  step(time: number, run: () => void): void {
    const { pawns } = this;
    this.pawns = { ...pawns, time, players: { ...pawns.players } };
    this.stepTime = time;
    try {
      run();
    } finally {
      this.stepTime = undefined;
    }
  }

  changePawn(id: string, change: Pawn): void {
    const { pawns } = this;
    const known = pawnOf(pawns, id);
    const pawn = known === EMPTY && pawns.moves ? { fields: initialFields(this.#settings.fields) } : { ...known };
    const players: Record<string, Pawn> = this.stepTime === undefined ? { ...pawns.players } : (pawns.players ?? {});
    players[id] = Object.assign(pawn, change);
    if (players !== pawns.players) this.pawns = { ...pawns, players };
  }

  /** For a player who has just left it does nothing. */
  setPlayer(id: string, patch: Patch, options?: SetOptions): void {
    // A player who is spread in brings keys that nobody meant to set.
    const fitted = fitPatch(this.#settings.fields, patch, "player", patch?.id === id);
    if (!this.#replica.memberOf(id)) return;
    const { pawns } = this;
    // Nobody else writes a bot's fields, so there is no order to give. Only what pages replay has to be in the pawns.
    if (isBot(id) && !pawns.moves && !pawns.simulates) {
      this.write(id, fitted, options);
      return;
    }
    if (pawnOf(pawns, id) === EMPTY) this.changePawn(id, {});
    const { fields = EMPTY, orders = {}, jumps = 0 } = pawnOf(this.pawns, id);
    const names = Object.keys(fitted);
    if (options?.snap) this.changePawn(id, { jumps: jumps + 1 });
    if (!pawns.moves) {
      // A time, since a count could be given twice after a failover.
      const time = Math.max(Math.floor(this.#outbox.writeTime), ...Object.values(orders)) + 1;
      this.changePawn(id, { orders: { ...orders, ...Object.fromEntries(names.map((name) => [name, time])) } });
    }
    if (names.some((name) => fitted[name] !== fields[name])) {
      this.changePawn(id, { fields: Object.assign({ ...fields }, fitted) });
    }
    if (this.replayed) return;
    if (pawns === EMPTY) this.place();
    this.obey();
  }

  /** Where the rules keep pawns, everyone gets one, which tells pages that `onJoin` has had its say. */
  place(): void {
    if (this.pawns === EMPTY) return;
    for (const { id } of this.#replica.members.values()) if (pawnOf(this.pawns, id) === EMPTY) this.changePawn(id, {});
  }

  /** Takes what the rules have set into the fields that this page writes. */
  obey(): void {
    const { pawns } = this;
    if (pawns.moves) return;
    for (const id of [this.#replica.myId, ...(this.#host.term?.bots.keys() ?? [])]) {
      const source = this.#sourceOf(id) as Source;
      const tree = fieldsUnder(pawns, id, source.tree);
      if (tree === source.tree) continue;
      source.set(freeze(tree), this.#outbox.writeTime, performance.now());
      this.#outbox.schedule();
    }
  }

  /** Where the rules run, the pawns say what kind of game this is, and have nobody who has left. */
  review(): void {
    const { term } = this.#host;
    const { pawns } = this;
    const { move, simulate } = this.rules;
    if (!term) return;
    this.#takeBots(term);
    term.shared.rounds = !simulate;
    const all = Object.entries(pawns.players ?? {});
    const present = all.filter(([id]) => this.#replica.memberOf(id));
    if (present.length < all.length || (move && !pawns.moves) || (simulate && !pawns.simulates)) {
      const players = Object.fromEntries(present);
      this.pawns = { ...pawns, ...(move && { moves: true }), ...(simulate && { simulates: true }), players };
    }
    if (!this.#settings.hasLoop) this.place();
  }

  #takeBots({ bots }: HostTerm): void {
    const replica = this.#replica;
    const { fields, inputFields, frameMs } = this.#settings;
    for (const id of bots.keys()) if (!replica.memberOf(id)) bots.delete(id);
    for (const { id, n } of replica.members.values()) {
      if (!isBot(id) || bots.has(id)) continue;
      const player = new Source(freeze({ ...initialFields(fields), ...replica.tree(n) }), frameMs);
      // The hub may have more of the last host's writes than this page has heard of.
      player.resend(this.#outbox.writeTime);
      bots.set(id, { n, player, inputs: new Inputs(inputFields) });
      this.#outbox.schedule();
    }
  }
}
