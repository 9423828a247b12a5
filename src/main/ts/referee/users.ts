import type { Player, User } from "../room/api.ts";

/** The signed-in players of one room. */
export class Users {
  readonly #byPlayer = new Map<string, User>();
  readonly #capacity: number;

  /** As many leavers as the room has places stay known, since `onLeave` asks about them. */
  constructor(maxPlayers: number) {
    this.#capacity = 2 * maxPlayers;
  }

  get(playerId: string): User | null {
    return this.#byPlayer.get(playerId) ?? null;
  }

  /** `claims` is the token's, as JSON. */
  add(playerId: string, id: string, claims: string, present: readonly Player[]): void {
    const parsed = JSON.parse(claims, (_key, value) => Object.freeze(value));
    this.#byPlayer.set(playerId, Object.freeze({ id, claims: parsed }));
    for (const known of this.#byPlayer.keys()) {
      if (this.#byPlayer.size <= this.#capacity) break;
      if (known !== playerId && !present.some((player) => player.id === known)) this.#byPlayer.delete(known);
    }
  }
}
