import { isBot } from "../../common/bots.ts";

/** Who plays and who watches, by id. */
export class Seats {
  ids: (string | null)[];
  /** Everyone, in the order in which they get a seat. */
  #queue: string[] = [];

  constructor(count: number) {
    this.ids = Array(count).fill(null);
  }

  isWatcher(id: string): boolean {
    return this.ids.length > 0 && !this.ids.includes(id);
  }

  joined(id: string, sitsAtOnce: boolean): void {
    this.#queue.push(id);
    if (sitsAtOnce && this.ids.includes(null)) this.ids[this.ids.indexOf(null)] = id;
  }

  left(id: string): void {
    this.#queue = this.#queue.filter((other) => other !== id);
    this.ids = this.ids.map((other) => (other === id ? null : other));
  }

  handOver(goes: string, comes: string): void {
    this.#queue = this.#queue.map((id) => (id === goes ? comes : id === comes ? goes : id));
    this.ids = this.ids.map((id) => (id === goes ? comes : id === comes ? null : id));
  }

  rotate(): void {
    this.#queue.push(...this.#queue.splice(0, 1));
  }

  /** Nobody who is away keeps a seat from someone who is here, nor a bot from a person. */
  fillWith(present: readonly string[]): void {
    const rank = (id: string) => (isBot(id) ? 2 : +!present.includes(id));
    const chosen = [...this.#queue].sort((a, b) => rank(a) - rank(b)).slice(0, this.ids.length);
    this.seat(this.#queue.filter((id) => chosen.includes(id)));
  }

  seat(ids: readonly (string | null)[] = this.#queue): void {
    this.ids = this.ids.map((_, seat) => ids[seat] ?? null);
  }
}
