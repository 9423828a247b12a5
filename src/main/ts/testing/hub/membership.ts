import type { Spec } from "../../room/api.ts";
import type { Match } from "./match.ts";
import type { Entrant, Member, Roster } from "./roster.ts";

/** Comings and goings, with as many bots as the match lacks people. */
export class Membership {
  readonly #spec: Required<Spec>;
  readonly #roster: Roster;
  readonly #match: Match;
  readonly #onLeave: (leaver: Member) => void;

  constructor(spec: Required<Spec>, roster: Roster, match: Match, onLeave: (leaver: Member) => void) {
    this.#spec = spec;
    this.#roster = roster;
    this.#match = match;
    this.#onLeave = onLeave;
  }

  enter(entrant: Entrant): Member {
    const [roster, match] = [this.#roster, this.#match];
    const others = roster.people;
    const newcomer = roster.add(entrant);
    match.joined(newcomer);
    const teamMates = (bot: Member) => others.filter(({ team }) => team === bot.team).length;
    const [bot] = roster.bots.sort((a, b) => +match.isWatcher(a) - +match.isWatcher(b) || teamMates(a) - teamMates(b));
    if (bot) {
      match.handOver(bot, newcomer);
      this.#remove(bot);
    }
    this.reviewBots();
    return newcomer;
  }

  leave(leaver: Member): void {
    const { people, bots } = this.#roster;
    if (people.length > 1 && this.#match.hasPlace(leaver) && this.#botsWanted(leaver) > bots.length) {
      this.#match.handOver(leaver, this.#addBot());
    }
    this.#remove(leaver);
    this.reviewBots();
  }

  reviewBots(): void {
    const roster = this.#roster;
    const wanted = this.#botsWanted();
    while (roster.bots.length < wanted) this.#addBot();
    const watchersFirst = roster.bots.sort((a, b) => +this.#match.isWatcher(b) - +this.#match.isWatcher(a));
    for (const spare of watchersFirst.slice(0, watchersFirst.length - wanted)) this.#remove(spare);
  }

  #botsWanted(without?: Member): number {
    const { bots, seats, cup, max } = this.#spec;
    const placed = this.#roster.people.filter((each) => each !== without && this.#match.hasPlace(each));
    return Math.max(0, Math.min(bots, seats && !cup ? seats : max) - placed.length);
  }

  #addBot(): Member {
    const bot = this.#roster.addBot();
    this.#match.joined(bot);
    return bot;
  }

  #remove(leaver: Member): void {
    this.#roster.remove(leaver);
    this.#onLeave(leaver);
  }
}
