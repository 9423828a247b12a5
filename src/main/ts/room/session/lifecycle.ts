export type State =
  /** The room has yet to describe itself. */
  | "joining"
  /** The page follows the room. */
  | "seated"
  /** The link is down, and the hub holds the seat. */
  | "dropped"
  /** Welcomed back to its seat, and waiting for the full copy. */
  | "resuming"
  /** A drop-in room's link has been down for longer than a seat is held, so the page decides removals by itself. */
  | "lapsed"
  /** A drop-in page has got into another room, whose full copy follows. */
  | "rejoining"
  | "closed";

/** The hub's `welcome` and `room` messages, the link's news, and the end of the seat's hold. */
export type Input = "welcome" | "room" | "drop" | "lapse" | "move" | "close";

/** An input that a state does not list leaves it as it is. `close` ends them all. */
const NEXT: Record<State, Partial<Record<Input, State>>> = {
  joining: { room: "seated" },
  // A drop-in link keeps a drop to itself while it waits for the room's clock.
  seated: { drop: "dropped", welcome: "resuming", move: "rejoining" },
  dropped: { welcome: "resuming", lapse: "lapsed", move: "rejoining" },
  resuming: { room: "seated", lapse: "lapsed", move: "rejoining" },
  lapsed: { room: "seated", move: "rejoining" },
  rejoining: { room: "seated" },
  closed: {},
};

/** Where a session stands with its room. */
export class Lifecycle {
  #state: State = "joining";

  get state(): State {
    return this.#state;
  }

  /** The one place where the state changes. Returns the state that was left, if one was. */
  on(input: Input): State | undefined {
    const before = this.#state;
    this.#state = input === "close" ? "closed" : (NEXT[before][input] ?? before);
    return this.#state === before ? undefined : before;
  }
}
