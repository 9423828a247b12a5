import type { JsonObject, Me, Patch, Player, SetOptions, Writable } from "../api.ts";
import type { Host } from "../host/host.ts";
import type { HostTerm, HostTree } from "../host/term.ts";
import { SET } from "../options/calls.ts";
import { checkOptions } from "../options/check.ts";
import type { Outbox } from "../outbox/outbox.ts";
import { fitPatch, initialFields } from "../state/fields.ts";
import { child, EMPTY, freeze } from "../state/json.ts";
import { maskOf } from "../state/mask.ts";
import { merge } from "../state/merge.ts";
import { fieldsUnder, type Pawn, pawnOf } from "../state/pawns.ts";
import { frozen, prepared, readOnly, refuseChange } from "../state/read-only.ts";
import { selectionOf } from "../state/selectables.ts";
import type { Member } from "../wire/messages.ts";
import type { Replica } from "./replica.ts";
import type { Settings } from "./settings.ts";
import type { World } from "./world.ts";

const IDENTITY = ["id", "name", "color", "team", "seat", "away"] as const;

/** The objects that a game reads and writes through. Each is made when first read, and kept until it is out of date. */
export class Views {
  /** One live object, so that it can be held across frames. It is also my entry among the players. */
  readonly me: Me;
  /** My fields while they are being drawn, where those differ from the true ones. */
  drawnMe: JsonObject | undefined;
  readonly #settings: Settings;
  readonly #replica: Replica;
  readonly #outbox: Outbox;
  readonly #host: Host;
  readonly #world: World;
  readonly #initial: JsonObject;
  readonly #idle: JsonObject;
  readonly #made = new WeakMap<
    Member,
    { readonly tree: JsonObject; readonly pawn: Pawn; readonly judged: boolean; readonly player: Player }
  >();
  readonly #hasNear: boolean;
  readonly #writables: Partial<
    Record<HostTree | "interpolated", { readonly tree: JsonObject; readonly view: Writable }>
  > = {};
  #players: readonly Player[] = [];
  /** The revision of the replica that they show, if they depend on nothing else. */
  #listed: number | false = false;

  constructor(settings: Settings, replica: Replica, outbox: Outbox, host: Host, world: World) {
    const { spec, fields } = settings;
    this.#settings = settings;
    this.#replica = replica;
    this.#outbox = outbox;
    this.#host = host;
    this.#world = world;
    this.#initial = initialFields(fields);
    this.#idle = initialFields(settings.inputFields);
    this.#hasNear = spec.dropIn || spec.view > 0;
    const myFields = () => {
      const { pawns } = (!world.rules.isRuling?.() && world.predicted) || world;
      return this.drawnMe ?? fieldsUnder(pawns, replica.myId, outbox.player.tree);
    };
    this.me = this.meOf(() => replica.members.get(replica.welcome.you), myFields);
  }

  /** For this page's player, or for a bot that it plays. */
  meOf(member: () => Member | undefined, fieldsNow: () => JsonObject): Me {
    const { fields, hasLoop, hasInput, hasChoices } = this.#settings;
    const world = this.#world;
    const id = () => member()?.id ?? "";
    const me = prepared("me", {}, hasLoop);
    const expose = (name: string, get: () => unknown) => {
      const set = () => refuseChange(`me.${name}`);
      Object.defineProperty(me, name, { get, set, enumerable: name !== "secret" });
    };
    for (const name of IDENTITY) expose(name, () => member()?.[name]);
    if (this.#hasNear) expose("near", () => true);
    for (const name of Object.keys(fields)) expose(name, () => fieldsNow()[name] ?? this.#initial[name]);
    if (hasInput) {
      expose("input", () =>
        this.#host.term ? (pawnOf(world.pawns, id()).input ?? this.#idle) : this.#outbox.inputs.current,
      );
    }
    if (hasChoices) expose("choices", () => this.#choicesOf(member()));
    expose("secret", () => child(this.#tree("secrets"), id()));
    const value = (patch: Patch, options?: SetOptions) => {
      if (options) checkOptions("me.set", options, SET);
      if (world.rules.move || world.pawns.moves || world.stepTime !== undefined) {
        throw new Error("me.set cannot be used in simulate, or in a game with move. Use input or setPlayer.");
      }
      this.drawnMe = undefined;
      world.write(id(), fitPatch(fields, patch), options);
    };
    return frozen("me", Object.defineProperty(me, "set", { value })) as Me;
  }

  get players(): readonly Player[] {
    const { pawns, stepTime } = this.#world;
    // A game reads them many times in a screen frame, and an open world may have a thousand.
    const revision =
      pawns === EMPTY && !stepTime && this.#hasNear && !this.#host.term?.bots.size && this.#replica.revision;
    if (revision && revision === this.#listed) return this.#players;
    this.#listed = revision;
    const players = [...this.#replica.members.values()].map((member) => this.player(member));
    const same = players.length === this.#players.length && players.every((player, i) => player === this.#players[i]);
    if (!same) this.#players = freeze(players);
    return this.#players;
  }

  player(member: Member): Player {
    const replica = this.#replica;
    const { pawns, stepTime } = this.#world;
    const { spec, hasLoop, hasInput, hasChoices } = this.#settings;
    // A step has to go alike on every page, so there my entry is no more alive than another's.
    if (member.id === replica.myId && stepTime === undefined) return this.me;
    const tree = this.#world.written(member);
    const pawn = pawnOf(pawns, member.id);
    const near = this.#hasNear ? !spec.view || replica.near.has(member.n) : undefined;
    // Rules are where another player's field gets assigned. An open world has too many players for the cost, and
    // with inputs each is made anew several times a step.
    const judged = !!this.#host.term && !this.#hasNear && !pawns.time;
    const made = this.#made.get(member);
    if (made?.tree === tree && made.pawn === pawn && made.judged === judged && made.player.near === near) {
      return made.player;
    }
    const { id, name, color, team, seat, away } = member;
    const entry: Record<string, unknown> = { id, name, color, team, seat, away };
    if (this.#hasNear) entry.near = near;
    const fields = fieldsUnder(pawns, id, tree);
    for (const key in this.#initial) entry[key] = fields[key] ?? this.#initial[key];
    if (hasInput) entry.input = pawn.input ?? this.#idle;
    if (hasChoices) entry.choices = this.#choicesOf(member);
    const player = (judged ? readOnly("player", entry, undefined, hasLoop) : frozen("player", entry)) as Player;
    this.#made.set(member, { tree, pawn, judged, player });
    return player;
  }

  writable(name: HostTree): Writable {
    return this.#withSet(name, name, this.#tree(name));
  }

  /** Another version of the shared state than the latest, whose `set` writes to that all the same. */
  sharedAs(tree: JsonObject): Writable {
    return this.#withSet(tree === this.#world.shared ? "shared" : "interpolated", "shared", tree);
  }

  /** Throws unless the rules run here. */
  term(call: string): HostTerm {
    const { term } = this.#host;
    if (term) return term;
    const who = this.#replica.facts.refereed ? "referee" : "host";
    throw new Error(`Only the ${who} can call ${call}(). Others ask the ${who} with act().`);
  }

  #choicesOf(member: Member | undefined): JsonObject {
    return freeze(member?.choices ?? selectionOf(this.#settings.spec.choices));
  }

  #tree(name: HostTree): JsonObject {
    return name === "shared" ? this.#world.shared : (this.#host.term?.[name].tree ?? this.#replica[name]);
  }

  #withSet(slot: HostTree | "interpolated", name: HostTree, tree: JsonObject): Writable {
    const made = this.#writables[slot];
    if (made?.tree === tree) return made.view;
    const view = readOnly(name, tree, (patch: Patch, options?: SetOptions) => this.#set(name, patch, options));
    this.#writables[slot] = { tree, view: view as Writable };
    return view as Writable;
  }

  #set(name: HostTree, patch: Patch, options?: SetOptions): void {
    if (options) checkOptions(`${name}.set`, options, SET);
    const world = this.#world;
    const { replayed } = world;
    const snap = options?.snap ? maskOf(patch) : undefined;
    if (replayed && name === "shared") replayed.shared = merge(replayed.shared, patch, name);
    else {
      const term = this.term(`${name}.set`);
      world.store(term[name], term.admit(name, patch), snap);
    }
    if (name !== "shared") return;
    if (snap) world.snap({ shared: snap });
    if (world.stepTime !== undefined) for (const key in patch) world.simulated.add(key);
  }
}
