import { isBot } from "../../common/bots.ts";
import type { Selectable, Selection, Spec, User } from "../../room/api.ts";
import { mapEntries } from "../../room/state/selectables.ts";

/** The hub's first colours. */
const COLORS = "ff6b6b 4dabf7 ffd43b 51cf66 cc5de8 ff922b 3bc9db f783ac a9e34b 9775fa 38d9a9 d4a373".split(" ");

export interface Entrant {
  readonly id: string;
  readonly name: string;
  /** Empty for a bot. */
  readonly person: string;
  readonly user?: User | undefined;
  choices: Selection;
}

export interface Member extends Entrant {
  readonly n: number;
  readonly color: string;
  team: number | null;
  choseTeam: boolean;
  /** While they are away: when their seat is given up. */
  heldUntil?: number | undefined;
}

function nth({ range, options }: Selectable, index: number) {
  const [lo = 0, hi = 0] = range ?? [];
  return range ? lo + (index % (hi - lo + 1)) : (options?.[index % options.length] ?? index % 2 === 1);
}

/** Who is in, and on which team. */
export class Roster {
  /** In join order. */
  members: Member[] = [];
  #lastNumber = 0;
  readonly #spec: Required<Spec>;

  constructor(spec: Required<Spec>) {
    this.#spec = spec;
  }

  get people(): Member[] {
    return this.members.filter(({ id }) => !isBot(id));
  }

  get bots(): Member[] {
    return this.members.filter(({ id }) => isBot(id));
  }

  get present(): Member[] {
    return this.members.filter(({ heldUntil }) => !heldUntil);
  }

  find(id: string | null): Member | undefined {
    return this.members.find((member) => member.id === id);
  }

  add(entrant: Entrant): Member {
    const n = ++this.#lastNumber;
    const free = COLORS.find((color) => !this.members.some((member) => member.color === `#${color}`));
    const color = `#${free ?? ((n * 0x9e3779) % 2 ** 24).toString(16).padStart(6, "0")}`;
    const team = this.#spec.teams ? this.#smallestTeam(this.members) : null;
    const member = { ...entrant, n, color, team, choseTeam: false };
    this.members = [...this.members, member];
    return member;
  }

  addBot(): Member {
    const n = this.#lastNumber + 1;
    const choices = mapEntries(this.#spec.choices, (entry) => nth(entry, n));
    return this.add({ id: `bot${n}`, name: `Bot ${n}`, person: "", choices });
  }

  remove(leaver: Member): void {
    this.members = this.members.filter((member) => member !== leaver);
  }

  /** Moves the last of `movable` who never chose a team, while that evens the teams of the `players`. */
  evenTeams(players: readonly Member[], movable: readonly Member[]): void {
    const sizeOf = (team: number | null) => players.filter((player) => player.team === team).length;
    for (const member of this.#spec.teams ? [...movable].reverse() : []) {
      const smallest = this.#smallestTeam(players);
      if (!member.choseTeam && sizeOf(member.team) > sizeOf(smallest) + 1) member.team = smallest;
    }
  }

  #smallestTeam(players: readonly Member[]): number {
    const sizes = Array.from(
      { length: this.#spec.teams },
      (_, index) => players.filter(({ team }) => team === index).length,
    );
    return sizes.indexOf(Math.min(...sizes));
  }
}
