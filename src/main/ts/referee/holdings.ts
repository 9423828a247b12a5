import type { JsonObject } from "../room/api.ts";
import { EMPTY, freeze } from "../room/state/json.ts";
import { mergeProfile } from "../room/state/merge.ts";

/** Whether this room has the lease on a profile, can get it, or for now cannot. */
export type Lease = "held" | "elsewhere" | "unreachable";

export type HoldingNews =
  /** By player id: those who are in, and some who have left. */
  | { readonly t: "persons"; readonly persons: Readonly<Record<string, string>> }
  /** `data` is JSON, and is left out where it is unknown or as the referee has it. */
  | { readonly t: "holding"; readonly person: string; readonly lease: Lease; readonly data?: string };

/** One person's profile, as this room has it. */
export interface Holding {
  readonly person: string;
  /** Never the same object as another person's, even when empty: games tell tabs apart by that. */
  tree: JsonObject;
  /** False until the database has been read. */
  isKnown: boolean;
  lease: Lease;
}

/** Who is behind each player, and their profiles. All of one person's pages share one. */
export class Holdings {
  #byPlayer = new Map<string, Holding>();
  #byPerson = new Map<string, Holding>();

  /** Nothing for a bot, or for someone who left long ago. */
  of(playerId: string): Holding | undefined {
    return this.#byPlayer.get(playerId);
  }

  receive(news: HoldingNews): void {
    if (news.t === "persons") this.#keep(Object.entries(news.persons));
    else {
      const holding = this.#byPerson.get(news.person) as Holding;
      holding.lease = news.lease;
      if (news.data)
        Object.assign(holding, { tree: freeze({ ...mergeProfile(EMPTY, JSON.parse(news.data)) }), isKnown: true });
    }
  }

  #keep(players: [id: string, person: string][]): void {
    const holdingOf = (person: string): Holding =>
      this.#byPerson.get(person) ?? { person, tree: freeze({}), isKnown: false, lease: "unreachable" };
    this.#byPerson = new Map(players.map(([, person]) => [person, holdingOf(person)]));
    this.#byPlayer = new Map(players.map(([id, person]) => [id, holdingOf(person)]));
  }
}
