import { isBot } from "../../common/bots.ts";
import type { Phase, Result, Spec } from "../../room/api.ts";
import type { RoomFacts } from "../../room/wire/messages.ts";
import { Bracket } from "./bracket.ts";
import type { Member, Roster } from "./roster.ts";
import { Seats } from "./seats.ts";

/** From a result to a match that starts by itself. */
const PAUSE_MS = 4000;

/** Which match this is, how it stands, and who plays in it. */
export class Match {
  number = 0;
  phase: Phase = "lobby";
  result: Result | null = null;
  readonly seats: Seats;
  #startsAt = 0;
  #endedAt = 0;
  #cup: Bracket | undefined;
  /** Since the teams were last evened. */
  #lineUpChanged = false;
  readonly #spec: Required<Spec>;
  readonly #roster: Roster;

  constructor(spec: Required<Spec>, roster: Roster) {
    this.#spec = spec;
    this.#roster = roster;
    this.seats = new Seats(spec.seats);
  }

  get facts(): Pick<RoomFacts, "match" | "phase" | "startsAt" | "result" | "seats" | "cup"> {
    const { number: match, phase, result } = this;
    const cup = this.#cup?.describe(this.#nextAt) ?? null;
    return { match, phase, result, startsAt: this.#startsAt, seats: [...this.seats.ids], cup };
  }

  get missingPlayers(): number {
    return this.#runningCup ? 0 : Math.max(0, this.#spec.min - this.#roster.present.length);
  }

  isWatcher({ id }: Member): boolean {
    return this.phase !== "lobby" && this.seats.isWatcher(id);
  }

  /** In this match, or in the cup. */
  hasPlace(member: Member): boolean {
    return this.#spec.cup || !this.isWatcher(member);
  }

  /** A cup and a drop-in room go from match to match by themselves. */
  nextIsDue(now: number): boolean {
    if (this.phase === "lobby") return this.#spec.dropIn && this.#roster.members.length > 0;
    return this.#nextAt > 0 && now >= this.#nextAt;
  }

  begin(now: number): void {
    const { present } = this.#roster;
    if (this.#spec.cup) {
      this.#cup = this.#runningCup ?? new Bracket(present);
      this.seats.seat(this.#cup.pair);
    } else {
      const lineUp = () => this.#lineUp.map(({ id }) => id).join();
      const before = lineUp();
      if (this.number) this.seats.rotate();
      this.seats.fillWith(present.map(({ id }) => id));
      this.#lineUpChanged ||= lineUp() !== before;
    }
    this.#evenTeams();
    this.number++;
    this.phase = "playing";
    this.result = null;
    this.#startsAt = now + 1000 * this.#spec.countdown;
  }

  end(result: Result, now: number): void {
    if (this.phase !== "playing") return;
    this.phase = "over";
    this.result = result;
    this.#endedAt = now;
    this.#cup?.played(result.winner);
    this.#skipUnplayable();
  }

  joined({ id }: Member): void {
    this.seats.joined(id, isBot(id) && !this.#spec.cup);
    this.#seatTheLobby();
  }

  left({ id }: Member, now: number): void {
    const wasSeated = this.seats.ids.includes(id);
    this.seats.left(id);
    this.#seatTheLobby();
    this.#lineUpChanged = true;
    if (this.phase !== "playing") this.#evenTeams();
    if (this.phase === "over") this.#skipUnplayable();
    else if (this.#cup && wasSeated) this.end({ winner: this.seats.ids.join("") }, now);
  }

  /** The one who comes gets the team, the seat and the place in the cup. */
  handOver(goes: Member, comes: Member): void {
    comes.team = goes.team;
    this.seats.handOver(goes.id, comes.id);
    this.#runningCup?.handOver(goes, comes);
  }

  chooseTeam(member: Member, team: number): void {
    Object.assign(member, { team, choseTeam: true });
    this.#roster.evenTeams(this.#lineUp, this.#roster.bots);
  }

  get #runningCup(): Bracket | undefined {
    return this.#cup?.isOver ? undefined : this.#cup;
  }

  get #nextAt(): number {
    return this.phase === "over" && (this.#runningCup || this.#spec.dropIn) ? this.#endedAt + PAUSE_MS : 0;
  }

  /** Those who count towards the teams. */
  get #lineUp(): Member[] {
    return this.#roster.members.filter(({ id }) => this.#spec.cup || !this.seats.isWatcher(id));
  }

  #seatTheLobby(): void {
    if (this.phase === "lobby" && !this.#spec.cup) this.seats.seat();
  }

  #skipUnplayable(): void {
    this.#cup?.skipUnplayable((id) => !!this.#roster.find(id));
  }

  #evenTeams(): void {
    const lineUp = this.#lineUp;
    for (const movable of this.#lineUpChanged ? [this.#roster.bots, lineUp] : [])
      this.#roster.evenTeams(lineUp, movable);
    this.#lineUpChanged = false;
  }
}
