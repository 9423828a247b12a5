import type { JsonObject, Me, Patch, Player, SetOptions, View, Writable } from "../api.ts";
import { checkOptions } from "../client/options.ts";
import { SET } from "../client/rules.ts";
import { type Field, fit, fitPatch, initialFields } from "../state/fields.ts";
import { child, type Draft, freeze } from "../state/json.ts";
import { maskOf } from "../state/mask.ts";
import { merge } from "../state/merge.ts";
import { frozen, prepared, readOnly, refuseChange } from "../state/read-only.ts";
import { type Member, SHARED_SOURCE } from "../wire/messages.ts";
import type { Duty, HostTree } from "./duty.ts";
import type { Session } from "./session.ts";
import type { Source } from "./source.ts";

const IDENTITY = ["id", "name", "color", "team", "seat", "away"] as const;

/** The objects that a game reads and writes through. Each is made when first read, and kept until it is out of date. */
export class Views {
  /** One live object, so that it can be held across frames. It is also my entry among the players. */
  readonly me: Me;
  readonly #session: Session;
  readonly #initial: JsonObject;
  readonly #made = new WeakMap<
    Member,
    { readonly tree: JsonObject; readonly judged: boolean; readonly player: Player }
  >();
  readonly #hasNear: boolean;
  readonly #writables: Partial<Record<HostTree | "eased", { readonly tree: JsonObject; readonly view: Writable }>> = {};
  #players: readonly Player[] = [];

  constructor(session: Session) {
    const { mirror, outbox, fields } = session;
    this.#session = session;
    this.#initial = initialFields(fields);
    this.#hasNear = session.spec.dropIn || session.spec.view > 0;
    const me = prepared("me", {}, session.hasLoop);
    const expose = (name: string, get: () => unknown) => {
      const set = () => refuseChange(`me.${name}`);
      Object.defineProperty(me, name, { get, set, enumerable: name !== "secret" });
    };
    for (const name of IDENTITY) expose(name, () => mirror.members.get(session.welcome.you)?.[name]);
    if (this.#hasNear) expose("near", () => true);
    for (const name of Object.keys(fields)) expose(name, () => outbox.player.tree[name]);
    expose("secret", () => child(this.#tree("secrets"), session.myId));
    const value = (patch: Patch, options?: SetOptions) => {
      if (options) checkOptions("me.set", options, SET);
      const fitted = fitPatch(fields, patch);
      this.#store(outbox.player, merge(outbox.player.tree, fitted, "me"), fitted, options);
    };
    this.me = frozen("me", Object.defineProperty(me, "set", { value })) as Me;
  }

  get players(): readonly Player[] {
    const players = [...this.#session.mirror.members.values()].map((member) => this.player(member));
    const same = players.length === this.#players.length && players.every((player, i) => player === this.#players[i]);
    if (!same) this.#players = freeze(players);
    return this.#players;
  }

  player(member: Member): Player {
    const { mirror, myId, spec, outbox, hasLoop } = this.#session;
    if (member.id === myId) return this.me;
    const tree = mirror.tree(member.n);
    const near = this.#hasNear ? !spec.view || mirror.near.has(member.n) : undefined;
    // Rules are where another player's field gets assigned. An open world has too many players for the cost.
    const judged = !!outbox.duty && !this.#hasNear;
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

  eased(): View {
    const { mirror, outbox, link, fields, predicts } = this.#session;
    const now = link.now();
    const time = mirror.drawingClock.time(performance.now(), now);
    const players = [...mirror.members.values()].map((member) => {
      const player = this.player(member);
      if (player === this.me) return player;
      const tree = mirror.eased(member.n, predicts ? now : time);
      if (tree === mirror.tree(member.n)) return player;
      // Coasting must not carry anyone through the edge of their range.
      const drawn: Draft = { ...player };
      for (const [name, value] of Object.entries(tree)) {
        if (value !== player[name]) drawn[name] = fit(name, fields[name] as Field, value);
      }
      return frozen("player", drawn) as Player;
    });
    const shared = outbox.duty ? this.#tree("shared") : mirror.eased(SHARED_SOURCE, time);
    const slot = shared === this.#tree("shared") ? "shared" : "eased";
    return { players: freeze(players), shared: this.#withSet(slot, "shared", shared) };
  }

  #tree(name: HostTree): JsonObject {
    return this.#session.outbox.duty?.[name].tree ?? this.#session.mirror[name];
  }

  #withSet(slot: HostTree | "eased", name: HostTree, tree: JsonObject): Writable {
    const made = this.#writables[slot];
    if (made?.tree === tree) return made.view;
    const value = (patch: Patch, options?: SetOptions) => {
      if (options) checkOptions(`${name}.set`, options, SET);
      const duty = this.#duty(name);
      this.#store(duty[name], duty.admit(name, patch), patch, options);
    };
    const view = readOnly(name, tree, value) as Writable;
    this.#writables[slot] = { tree, view };
    return view;
  }

  #duty(name: HostTree): Duty {
    const { duty } = this.#session.outbox;
    if (!duty) throw new Error(`Only the host can call ${name}.set(). Others ask the host with act().`);
    return duty;
  }

  #store(source: Source, tree: JsonObject, patch: Patch, options?: SetOptions): void {
    const session = this.#session;
    const isMine = source === session.outbox.player;
    // To a prediction, staying put is news.
    if (tree === source.tree && !(isMine && session.predicts)) return;
    source.set(tree, session.stamp, performance.now(), options?.snap ? maskOf(patch) : undefined);
    session.wrote(isMine);
  }
}
