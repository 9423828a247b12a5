import type { Cup } from "../../room/api.ts";
import type { Member } from "./roster.ts";

type Place = string | null;

/** A cup as one list: the first round's places, then each match's winner. Match m is between places 2m and 2m + 1. */
export class Bracket {
  readonly #names: Map<string, string>;
  readonly #size: number;
  #places: Place[];
  #replays = 0;

  /** The last entrants get the byes. */
  constructor(entrants: readonly Member[]) {
    this.#size = 2 ** Math.ceil(Math.log2(entrants.length));
    this.#names = new Map(entrants.map(({ id, name }) => [id, name]));
    this.#places = entrants.flatMap(({ id }, index) => (index < 2 * entrants.length - this.#size ? [id] : [id, null]));
  }

  get #current(): number {
    return this.#places.length - this.#size;
  }

  get isOver(): boolean {
    return this.#current === this.#size - 1;
  }

  /** The two who play next. They change seats for a replay. */
  get pair(): Place[] {
    const pair = this.#places.slice(2 * this.#current, 2 * this.#current + 2);
    return this.#replays % 2 ? pair.reverse() : pair;
  }

  handOver(goes: Member, comes: Member): void {
    if (!this.#names.delete(goes.id)) return;
    this.#names.set(comes.id, comes.name);
    this.#places = this.#places.map((id) => (id === goes.id ? comes.id : id));
  }

  played(winner: string | undefined): void {
    if (winner && this.pair.includes(winner)) this.#decide(winner);
    else this.#replays++;
  }

  /** Decides byes and walkovers. */
  skipUnplayable(isInRoom: (id: Place) => boolean): void {
    while (!this.isOver && !this.pair.every(isInRoom)) this.#decide(this.pair.find(isInRoom) ?? null);
  }

  describe(nextAt: number): Cup {
    const size = this.#size;
    const rounds = Math.log2(size);
    const roundOf = (match: number) => rounds - Math.floor(Math.log2(size - 1 - match));
    return {
      round: roundOf(Math.min(this.#current, size - 2)),
      rounds,
      matches: Array.from({ length: size - 1 }, (_, match) => ({
        round: roundOf(match),
        players: [this.#shown(2 * match), this.#shown(2 * match + 1)],
        winner: this.#shown(size + match),
      })),
      champion: this.isOver ? (this.#places.at(-1) ?? null) : null,
      current: this.isOver ? null : this.#current,
      nextAt,
      names: Object.fromEntries(this.#names),
    };
  }

  #decide(winner: Place): void {
    this.#places.push(winner);
    this.#replays = 0;
  }

  /** Someone with a bye shows in the second round from the start. */
  #shown(place: number): Place {
    const places = this.#places;
    const from = 2 * (place - this.#size);
    const hasBye = from < this.#size && places[from + 1] === null;
    return places[place < places.length || !hasBye ? place : from] ?? null;
  }
}
