import { isBot } from "../../common/bots.ts";
import { clamp } from "../../common/clamp.ts";
import type { JsonObject, Player, View } from "../api.ts";
import type { HostTerm } from "../host/term.ts";
import type { Session } from "../session/session.ts";
import { type Field, fit } from "../state/fields.ts";
import { type Draft, EMPTY, freeze, INTERPOLATED, thaw } from "../state/json.ts";
import { MAX_DROP_IN_PLAYERS } from "../state/limits.ts";
import { fieldsUnder, pawnOf } from "../state/pawns.ts";
import { frozen } from "../state/read-only.ts";
import { type Member, SHARED_SOURCE } from "../wire/messages.ts";

/** The rules look no further back, whatever a page claims. */
export const MAX_REWIND_MS = 500;

/** `{shared, players}`, the latter as fields by id. */
export type Ahead = { readonly shared: JsonObject; readonly players: Readonly<Record<string, JsonObject>> };

/** What a screen shows: the part that its page steps itself, as of now, and the rest interpolated in the past. */
export class Scene {
  readonly #session: Session;

  constructor(session: Session) {
    this.#session = session;
  }

  /** The time at which this page draws what it interpolates. */
  get seenAt(): number {
    return this.#session.replica.renderClock.time(performance.now(), this.#session.link.now());
  }

  /** The part that this page steps itself. A player's count of snaps stands as its `id`, so that a snap has no offset. */
  ahead(): Ahead {
    const { replica, world, host } = this.#session;
    const { pawns } = world.predicted ?? world;
    const players: Record<string, JsonObject> = {};
    for (const member of replica.members.values()) {
      const { id } = member;
      const fields = this.#isOwn(id, replica.myId)
        ? fieldsUnder(pawns, id, world.written(member))
        : this.#simulated(member);
      if (fields) players[id] = { ...fields, id: pawnOf(pawns, id).jumps ?? 0 };
    }
    return { players, shared: this.#withSimulated(host.term ? world.shared : EMPTY) };
  }

  /** This page's own. `smoothed` stands in for `ahead()`. */
  eased(smoothed?: Ahead): View {
    const { replica, world, host, views } = this.#session;
    const time = this.seenAt;
    const base = host.term ? world.shared : replica.interpolated(SHARED_SOURCE, time);
    const shared = this.#withSimulated(smoothed && host.term ? smoothed.shared : base, smoothed?.shared);
    const now = this.#session.link.now();
    return {
      players: this.#players(replica.myId, time, now, { ...smoothed?.players, [replica.myId]: undefined }),
      shared: views.sharedAs(shared),
    };
  }

  /** Another player's, where the rules run. */
  seenBy(term: HostTerm, n: number, id: string): View {
    const { replica, world, link, views } = this.#session;
    const claimed = term.acting?.member === n ? term.acting.seenAt : term.seenAt.get(n);
    const time = this.#bounded(claimed ?? link.now() - replica.renderClock.delay);
    const isMe = id === replica.myId;
    const shared = this.#withSimulated(isMe ? term.shared.tree : replica.interpolated(SHARED_SOURCE, time));
    const present = Math.min(time + replica.renderClock.delay, link.now());
    const { pawns } = world.predicted ?? world;
    // A host's own action has been to the hub and back, and its player has moved on meanwhile.
    const own = isMe && term.acting ? replica.interpolated(n, present) : pawns.moves && pawnOf(pawns, id).fields;
    return { players: this.#players(id, time, present, own ? { [id]: own } : {}), shared: views.sharedAs(shared) };
  }

  /** A player's fields on a screen that draws the others at `time`; none where that screen has them as they are. */
  placeAt(id: string, time: number, viewer?: string): JsonObject | undefined {
    const { replica } = this.#session;
    const member = replica.memberOf(id);
    // A bot aims at the latest values.
    if (!member || isBot(viewer) || (isBot(id) && this.#isOwn(id, viewer))) return undefined;
    return this.#simulated(member) ?? replica.interpolated(member.n, this.#bounded(time));
  }

  /** Whether the viewer's page moves that player itself, and so shows it at once. */
  #isOwn(id: string, viewer: string | undefined): boolean {
    const { replica, host } = this.#session;
    return id === viewer || (!!host.term && isBot(id) && viewer === replica.myId);
  }

  /** A watcher does not. */
  get #simulates(): boolean {
    const { world, host } = this.#session;
    return !!(world.rules.simulate && (world.predicted ?? host.term));
  }

  #bounded(time: number): number {
    const now = this.#session.link.now();
    return clamp(time, now - MAX_REWIND_MS, now);
  }

  /** The fields of one whom `simulate` moves on this page. */
  #simulated(member: Member): JsonObject | undefined {
    const { world } = this.#session;
    if (!this.#simulates) return undefined;
    const { pawns } = world.predicted ?? world;
    const written = world.written(member);
    const fields = fieldsUnder(pawns, member.id, written);
    return pawns.moves || fields !== written ? fields : undefined;
  }

  #withSimulated(shared: JsonObject, from?: JsonObject): JsonObject {
    const { world } = this.#session;
    const ahead = from ?? (world.predicted ?? world).shared;
    if (!this.#simulates || ahead === shared) return shared;
    const draft = thaw(shared);
    for (const key of world.simulated) {
      if (Object.hasOwn(ahead, key)) draft[key] = ahead[key] as JsonObject;
      else if (Object.hasOwn(shared, key)) delete draft[key];
      else world.simulated.delete(key);
    }
    return freeze(draft);
  }

  /** Players with `predict` are drawn at the `present` time. Those in `given` have these fields. */
  #players(viewer: string, time: number, present: number, given: Partial<Ahead["players"]>): readonly Player[] {
    const { replica, views, settings } = this.#session;
    // A digest says where a player was at no given time, so in a world that has those a far one stands still.
    const hasDigests = settings.spec.max > MAX_DROP_IN_PLAYERS && replica.myId;
    const players = views.players.map((player) => {
      if (hasDigests && !player.near) return player;
      const member = replica.memberOf(player.id) as Member;
      if (this.#isOwn(member.id, viewer) && !given[member.id]) return player;
      const ahead = given[member.id] ?? this.#simulated(member);
      const tree = ahead ?? replica.interpolated(member.n, settings.predicts ? present : time);
      let drawn: Draft | undefined;
      for (const name in settings.fields) {
        const value = tree[name];
        if (value === undefined || value === player[name] || !(ahead || INTERPOLATED.has(name))) continue;
        drawn ??= { ...player };
        // Coasting must not carry anyone through the edge of their range.
        drawn[name] = fit(name, settings.fields[name] as Field, value);
      }
      return drawn ? (frozen("player", drawn) as Player) : player;
    });
    return freeze(players);
  }
}
