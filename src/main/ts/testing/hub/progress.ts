import type { EntryRequest, Write } from "../../referee/entries.ts";
import { applied } from "../../referee/merge-patch.ts";
import type { Boards } from "../../referee/progress.ts";
import type { ToReferee } from "../../referee/refereed-room.ts";
import type { JsonObject } from "../../room/api.ts";
import { EMPTY } from "../../room/state/json.ts";
import { mergeProfile, raised, replace } from "../../room/state/merge.ts";
import type { Entrant } from "./roster.ts";

/** How much may wait for the database, as on a hub. */
const SPACE = { t: "space", bytes: 2 * 1024 * 1024, full: false } as const;

type Row = { name: string; value: number };

/** Profiles and boards, in memory. The room has the right to spend from each profile. */
export class Progress {
  readonly #declared: Boards;
  readonly #profiles = new Map<string, JsonObject>();
  /** By board and person, the row that changed last at the end. */
  readonly #rows = new Map<string, Map<string, Row>>();
  /** By id, leavers too. */
  readonly #players = new Map<string, Entrant>();

  constructor(declared: Boards) {
    this.#declared = declared;
  }

  profileOf(person: string): JsonObject {
    return this.#profiles.get(person) ?? EMPTY;
  }

  board(name: string): Row[] {
    const declared = this.#declared.get(name);
    if (!declared) throw new TypeError(`"${name}" is not among the game's boards.`);
    const order = declared.keep === "lowest" ? 1 : -1;
    return Array.from(this.#rows.get(name)?.values() ?? [], (row) => ({ ...row })).sort(
      (a, b) => order * (a.value - b.value),
    );
  }

  joined(player: Entrant, profile: JsonObject | undefined): void {
    this.#players.set(player.id, player);
    if (profile) this.#profiles.set(player.person, profile);
  }

  /** All that a referee has to know of the people. */
  describe(): ToReferee[] {
    const players = [...this.#players.values()];
    return [
      SPACE,
      { t: "persons", persons: Object.fromEntries(players.map(({ id, person }) => [id, person])) },
      ...players.flatMap(({ id, person, user }): ToReferee[] => [
        { t: "holding", person, lease: "held", data: JSON.stringify(this.profileOf(person)) },
        ...(user
          ? [{ t: "user", player: id, id: user.id ?? person, claims: JSON.stringify(user.claims ?? {}) } as const]
          : []),
      ]),
    ];
  }

  /** Returns the answers. */
  store(requests: readonly EntryRequest[]): ToReferee[] {
    const writes = requests.filter((request) => request.t === "write");
    for (const write of writes) this.#apply(write);
    return [SPACE, ...writes.map(({ id }) => ({ t: "stored", id }) as const)];
  }

  #apply(write: Write): void {
    if ("change" in write) {
      const { person, patch, gain } = write.change;
      const before = this.profileOf(person);
      const after = applied(before, gain ? raised(before, JSON.parse(patch)) : JSON.parse(patch));
      this.#profiles.set(person, mergeProfile(before, replace(after)));
      return;
    }
    const { board, keep, player, value: given } = write.score;
    const { person, name } = this.#players.get(player) as Entrant;
    const rows = this.#rows.get(board) ?? new Map<string, Row>();
    const old = rows.get(person)?.value;
    const kept = old !== undefined && { highest: Math.max(old, given), lowest: Math.min(old, given), sum: old + given };
    const value = (kept ? kept[keep as keyof typeof kept] : undefined) ?? given;
    // Equal values rank by who came first.
    if (value !== old) rows.delete(person);
    this.#rows.set(board, rows.set(person, { name, value }));
  }
}
