import type { Json, Player } from "../room/api.ts";
import type { CallbackRunner } from "./callbacks.ts";
import type { Listen, RulesRoom } from "./contract.ts";

type Greeted = { readonly [id: string]: Player };

/**
 * Calls `onJoin` and `onLeave` on the authority. Who has been greeted is kept in the room's notes, which commit together
 * with the callbacks' writes, so the next authority neither repeats a call nor misses one.
 */
export class Greeter {
  /** The id of the player whose `onJoin` is running. */
  greeting: string | undefined;
  /** Leavers as this page last saw them, fields and all. */
  readonly #left = new Map<string, Player>();
  readonly #room: RulesRoom;
  readonly #callbacks: CallbackRunner;

  constructor(room: RulesRoom, on: Listen, callbacks: CallbackRunner) {
    this.#room = room;
    this.#callbacks = callbacks;
    on("start", () => this.#left.clear());
    on("leave", (player) => {
      this.#left.set(player.id, player);
      const [oldest] = this.#left.keys();
      if (oldest && this.#left.size > room.spec.max) this.#left.delete(oldest);
    });
  }

  /** `everyone`: also those whose starting values are still on their way, because the rules are about to see them. */
  catchUp(everyone: boolean): void {
    const room = this.#room;
    const callbacks = this.#callbacks;
    if (!callbacks.options.onJoin && !callbacks.options.onLeave) return;
    const greeted = (room.notes.greeted ?? {}) as Greeted;
    const present = new Set(room.players.map((player) => player.id));
    const leavers = Object.keys(greeted).filter((id) => !present.has(id));
    const newcomers = room.players.filter(({ id }) => !greeted[id] && (everyone || room.loop.isReady(id)));
    const changes: Record<string, Json> = {};
    for (const id of leavers) changes[id] = null;
    for (const player of newcomers) changes[player.id] = { name: player.name, color: player.color, ...placeOf(player) };
    // In one write, since each copies the list of all.
    if (leavers[0] || newcomers[0]) room.notes.set({ greeted: changes });
    for (const id of leavers) {
      const noted = greeted[id] as Player;
      callbacks.call("rules", "onLeave", this.#left.get(id) ?? { ...noted, id, away: true, ...placeOf(noted) });
    }
    for (const player of newcomers) {
      this.greeting = player.id;
      callbacks.call("rules", "onJoin", player);
      this.greeting = undefined;
    }
  }
}

/** A null is not stored in the notes, so it is put back here. */
function placeOf({ team, seat }: Player) {
  return { team: team ?? null, seat: seat ?? null };
}
