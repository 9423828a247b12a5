import type { JsonObject, Me, Patch, Player, SetOptions, View, Writable } from "../api.ts";
import type { Host } from "../host/host.ts";
import type { HostTerm, HostTree } from "../host/term.ts";
import { SET } from "../options/calls.ts";
import { checkOptions } from "../options/check.ts";
import type { Outbox } from "../outbox/outbox.ts";
import type { Source } from "../outbox/source.ts";
import { type Field, fit, fitPatch, initialFields } from "../state/fields.ts";
import { child, type Draft, freeze } from "../state/json.ts";
import { maskOf } from "../state/mask.ts";
import { merge } from "../state/merge.ts";
import { frozen, prepared, readOnly, refuseChange } from "../state/read-only.ts";
import { type Member, SHARED_SOURCE } from "../wire/messages.ts";
import type { Replica } from "./replica.ts";
import type { Settings } from "./settings.ts";

const IDENTITY = ["id", "name", "color", "team", "seat", "away"] as const;

/** The objects that a game reads and writes through. Each is made when first read, and kept until it is out of date. */
export class Views {
  /** One live object, so that it can be held across frames. It is also my entry among the players. */
  readonly me: Me;
  readonly #settings: Settings;
  readonly #replica: Replica;
  readonly #outbox: Outbox;
  readonly #host: Host;
  readonly #initial: JsonObject;
  readonly #made = new WeakMap<
    Member,
    { readonly tree: JsonObject; readonly judged: boolean; readonly player: Player }
  >();
  readonly #hasNear: boolean;
  readonly #writables: Partial<
    Record<HostTree | "interpolated", { readonly tree: JsonObject; readonly view: Writable }>
  > = {};
  #players: readonly Player[] = [];

  constructor(settings: Settings, replica: Replica, outbox: Outbox, host: Host) {
    const { spec, fields, hasLoop } = settings;
    this.#settings = settings;
    this.#replica = replica;
    this.#outbox = outbox;
    this.#host = host;
    this.#initial = initialFields(fields);
    this.#hasNear = spec.dropIn || spec.view > 0;
    const me = prepared("me", {}, hasLoop);
    const expose = (name: string, get: () => unknown) => {
      const set = () => refuseChange(`me.${name}`);
      Object.defineProperty(me, name, { get, set, enumerable: name !== "secret" });
    };
    for (const name of IDENTITY) expose(name, () => replica.members.get(replica.welcome.you)?.[name]);
    if (this.#hasNear) expose("near", () => true);
    for (const name of Object.keys(fields)) expose(name, () => outbox.player.tree[name]);
    expose("secret", () => child(this.#tree("secrets"), replica.myId));
    const value = (patch: Patch, options?: SetOptions) => {
      if (options) checkOptions("me.set", options, SET);
      const fitted = fitPatch(fields, patch);
      this.#store(outbox.player, merge(outbox.player.tree, fitted, "me"), fitted, options);
    };
    this.me = frozen("me", Object.defineProperty(me, "set", { value })) as Me;
  }

  get players(): readonly Player[] {
    const players = [...this.#replica.members.values()].map((member) => this.player(member));
    const same = players.length === this.#players.length && players.every((player, i) => player === this.#players[i]);
    if (!same) this.#players = freeze(players);
    return this.#players;
  }

  player(member: Member): Player {
    const replica = this.#replica;
    const { spec, hasLoop } = this.#settings;
    if (member.id === replica.myId) return this.me;
    const tree = replica.tree(member.n);
    const near = this.#hasNear ? !spec.view || replica.near.has(member.n) : undefined;
    // Rules are where another player's field gets assigned. An open world has too many players for the cost.
    const judged = !!this.#host.term && !this.#hasNear;
    const made = this.#made.get(member);
    if (made?.tree === tree && made.judged === judged && made.player.near === near) return made.player;
    const { id, name, color, team, seat, away } = member;
    const entry = {
      id,
      name,
      color,
      team,
      seat,
      away,
      ...(this.#hasNear && { near }),
      ...this.#initial,
      ...tree,
    };
    const player = judged ? readOnly("player", entry, undefined, hasLoop) : frozen("player", entry);
    this.#made.set(member, { tree, judged, player });
    return player;
  }

  writable(name: HostTree): Writable {
    return this.#withSet(name, name, this.#tree(name));
  }

  /** As they should be drawn at `now` on the room's clock. */
  interpolated(now: number): View {
    const replica = this.#replica;
    const { fields, predicts } = this.#settings;
    const time = replica.renderClock.time(performance.now(), now);
    const players = [...replica.members.values()].map((member) => {
      const player = this.player(member);
      if (player === this.me) return player;
      const tree = replica.interpolated(member.n, predicts ? now : time);
      if (tree === replica.tree(member.n)) return player;
      // Coasting must not carry anyone through the edge of their range.
      const drawn: Draft = { ...player };
      for (const [name, value] of Object.entries(tree)) {
        if (value !== player[name]) drawn[name] = fit(name, fields[name] as Field, value);
      }
      return frozen("player", drawn) as Player;
    });
    const shared = this.#host.term ? this.#tree("shared") : replica.interpolated(SHARED_SOURCE, time);
    const slot = shared === this.#tree("shared") ? "shared" : "interpolated";
    return { players: freeze(players), shared: this.#withSet(slot, "shared", shared) };
  }

  #tree(name: HostTree): JsonObject {
    return this.#host.term?.[name].tree ?? this.#replica[name];
  }

  #withSet(slot: HostTree | "interpolated", name: HostTree, tree: JsonObject): Writable {
    const made = this.#writables[slot];
    if (made?.tree === tree) return made.view;
    const value = (patch: Patch, options?: SetOptions) => {
      if (options) checkOptions(`${name}.set`, options, SET);
      const term = this.#term(name);
      this.#store(term[name], term.admit(name, patch), patch, options);
    };
    const view = readOnly(name, tree, value) as Writable;
    this.#writables[slot] = { tree, view };
    return view;
  }

  #term(name: HostTree): HostTerm {
    const { term } = this.#host;
    if (term) return term;
    const who = this.#replica.facts.refereed ? "referee" : "host";
    throw new Error(`Only the ${who} can call ${name}.set(). Others ask the ${who} with act().`);
  }

  #store(source: Source, tree: JsonObject, patch: Patch, options?: SetOptions): void {
    const outbox = this.#outbox;
    const { predicts, hasLoop } = this.#settings;
    const isMine = source === outbox.player;
    // To a prediction, staying put is news.
    if (tree === source.tree && !(isMine && predicts)) return;
    source.set(tree, outbox.writeTime, performance.now(), options?.snap ? maskOf(patch) : undefined);
    outbox.schedule(isMine && !hasLoop);
  }
}
