import type { Key } from "../state/json.ts";

/** What has not been visited in this many walks is forgotten. A send takes up to two, and a tracked number lasts 40 sends. */
const PRUNE_EVERY = 200;

/**
 * One place in a tree that is sent again and again, with what is known of the number there. Walks mostly repeat
 * their order, so each place knows which came after it, and that spares a look-up.
 */
export class Place {
  /** Its index among the encoder's tracked numbers, if that is still its own. */
  slot = 0;
  /** The step in which it last moved, and whether that was a coarse one. */
  step: object | undefined;
  coarse = false;
  readonly #key: Key | undefined;
  #children: Map<Key, Place> | undefined;
  #visited: Place | undefined;
  #next: Place | undefined;
  #visits = 0;

  constructor(key?: Key) {
    this.#key = key;
  }

  /** Call it on the root. */
  beginWalk(): this {
    if (++this.#visits > PRUNE_EVERY) this.#prune();
    return this;
  }

  at(key: Key): Place {
    const last = this.#visited;
    let place = last ? last.#next : last;
    if (!place || place.#key !== key) {
      this.#children ??= new Map();
      place = this.#children.get(key) ?? new Place(key);
      this.#children.set(key, place);
      if (last) last.#next = place;
    }
    place.#visits++;
    this.#visited = place;
    return place;
  }

  #prune(): void {
    this.#visited = this.#next = undefined;
    this.#visits = 0;
    for (const [key, place] of this.#children ?? []) {
      if (place.#visits) place.#prune();
      else this.#children?.delete(key);
    }
  }
}
