import { isBot } from "../../common/bots.ts";
import type { EntryRequest } from "../../referee/entries.ts";
import type { ToReferee } from "../../referee/refereed-room.ts";
import type { ScreenlessGame } from "../../referee/screenless-game.ts";
import type { Json, JsonObject, Selection, Spec } from "../../room/api.ts";
import { EMPTY } from "../../room/state/json.ts";
import { SEAT_HOLD_MS } from "../../room/state/limits.ts";
import { copyOf, mergeProfile } from "../../room/state/merge.ts";
import { checkSelection, selectionOf } from "../../room/state/selectables.ts";
import {
  type Acts,
  type Answer,
  emptyFrame,
  type Frame,
  type FromHub,
  type FromPage,
  MATCH_OVER,
  type Request,
  type RoomUpdate,
  type Write,
} from "../../room/wire/messages.ts";
import type { JoinOptions, StartOptions } from "../api.ts";
import { Match } from "./match.ts";
import { MatchState } from "./match-state.ts";
import { Membership } from "./membership.ts";
import { Progress } from "./progress.ts";
import { type Member, Roster } from "./roster.ts";

const WATCHER = 3;

/** One end of a link to the room. */
export interface Port<News> {
  readonly inbox: News[];
  send(message: FromPage): void;
}

export interface RefereePort extends Port<ToReferee> {
  store(entries: readonly EntryRequest[]): void;
}

/** What the hub would answer with a reason. */
class Refusal extends Error {}

/** Stands in for a hub's room that has a referee. It speaks the wire's messages, as objects. */
export class HubRoom {
  readonly match: Match;
  readonly progress: Progress;
  state: MatchState;
  save: Json = null;
  readonly #spec: Required<Spec>;
  readonly #saves: boolean;
  readonly #now: () => number;
  readonly #roster: Roster;
  readonly #membership: Membership;
  readonly #inboxes = new Map<Member, FromHub[]>();
  /** The number of each member's last action. */
  readonly #lastActions = new WeakMap<Member, number>();
  /** By person and tab, so that someone who comes back has the same id. */
  readonly #ids = new Map<string, string>();
  #toReferee: ToReferee[] = [];
  #epoch = 0;
  #settings: Selection;
  /** The person for whom this match saves. */
  #saver: string | undefined;
  /** The match after which the referee has asked for another. */
  #refereeEnds = -1;

  constructor({ spec, boards, engine }: ScreenlessGame, now: () => number) {
    this.#spec = spec;
    this.#saves = !!engine.callbacks.options.save;
    this.#now = now;
    this.#settings = selectionOf(spec.settings);
    this.#roster = new Roster(spec);
    this.match = new Match(spec, this.#roster);
    this.progress = new Progress(boards);
    this.state = new MatchState(spec, this.#roster);
    this.#membership = new Membership(spec, this.#roster, this.match, (leaver) => this.#left(leaver));
  }

  get isQuiet(): boolean {
    return [this.#toReferee, ...this.#inboxes.values()].every((inbox) => !inbox.length);
  }

  isConnected(id: string): boolean {
    return this.#inboxes.has(this.#roster.find(id) as Member);
  }

  /** A new run of the rules takes the place of the last. */
  connectReferee(): RefereePort {
    this.#epoch++;
    this.#toReferee = [
      this.state.copyFor(undefined, this.#now()),
      this.#describe(),
      this.state.unappliedInputs,
      ...this.progress.describe(),
    ];
    this.#announce();
    return {
      inbox: this.#toReferee,
      send: (message) => this.#receive(message),
      store: (entries) => this.#store(entries),
    };
  }

  /** Gives a person a seat, and returns their id. */
  admit(person: string, { team, choices = {}, profile, user }: JoinOptions): string {
    const [spec, roster] = [this.#spec, this.#roster];
    const isPlaying = this.match.phase === "playing";
    if (roster.people.length >= spec.max) throw new Refusal("This room is full.");
    if (isPlaying && !spec.lateJoin) throw new Refusal("This game takes no newcomers while a match runs.");
    if (team !== undefined) this.#checkTeam(team);
    checkSelection("choices", spec.choices, choices);
    const kept = profile && mergeProfile(EMPTY, profile);
    let tab = 1;
    while (roster.find(this.#ids.get(`${tab} ${person}`) ?? null)) tab++;
    const id = this.#ids.get(`${tab} ${person}`) ?? `p${this.#ids.size + 1}`;
    this.#ids.set(`${tab} ${person}`, id);
    const name = tab > 1 ? `${person} ${tab}` : person;
    const member = this.#membership.enter({ id, name, person, user, choices: selectionOf(spec.choices, choices) });
    if (team !== undefined) this.match.chooseTeam(member, team);
    this.progress.joined(member, kept);
    this.#toReferee.push(...this.progress.describe());
    this.#announce();
    this.#startIfDue();
    return id;
  }

  connectPage(id: string): Port<FromHub> {
    const member = this.#member(id);
    member.heldUntil = undefined;
    this.#announce();
    const inbox: FromHub[] = [
      { t: "profile", data: this.progress.profileOf(member.person) },
      {
        t: "welcome",
        you: member.n,
        next: (this.#lastActions.get(member) ?? 0) + 1,
        aim: true,
        signedIn: !!member.user,
      },
      this.state.copyFor(member, this.#now()),
      this.#describe(),
    ];
    this.#inboxes.set(member, inbox);
    return { inbox, send: (message) => this.#receive(message, member) };
  }

  drop(id: string): void {
    const member = this.#member(id);
    member.heldUntil ??= this.#now() + SEAT_HOLD_MS;
    this.#inboxes.delete(member);
    this.#announce();
  }

  remove(id: string): void {
    // The rules get a leaver's last fields.
    this.sendFrame();
    this.#membership.leave(this.#member(id));
    this.#announce();
  }

  choose(id: string, choices: Selection): void {
    const member = this.#member(id);
    checkSelection("choices", this.#spec.choices, choices);
    member.choices = { ...member.choices, ...choices };
    this.#announce();
  }

  setSettings(settings: Selection): void {
    checkSelection("settings", this.#spec.settings, settings);
    if (this.match.phase === "playing") throw new Refusal("Settings change only between matches.");
    this.#settings = { ...this.#settings, ...settings };
    this.#announce();
  }

  /** The leader's. */
  start({ saved = null, savedVersion = this.#spec.version }: StartOptions): void {
    const { people } = this.#roster;
    if (saved !== null && !this.#saves) throw new Refusal("Only a game with save: true can be continued.");
    if (this.match.phase === "playing" && people.length > 1) {
      throw new Refusal("Only the referee can end a match that others are playing.");
    }
    this.#checkPlayers();
    const data = copyOf(saved, "saved");
    this.#saver = this.#saves ? people[0]?.person : undefined;
    this.save = data ?? this.save;
    this.#begin(data === null ? undefined : { version: savedVersion, data });
  }

  /** Does what time has made due. */
  tick(): void {
    const now = this.#now();
    const { things } = this.state;
    for (const { id, heldUntil } of this.#roster.members) if (heldUntil && now >= heldUntil) this.remove(id);
    things.forgetEnded(now);
    if (this.#spec.view) {
      const places = this.#roster.members.map((member) => this.state.placeOf(member));
      things.endFarFrom(places, 2 * this.#spec.view, now);
    }
    this.#startIfDue();
  }

  sendFrame(): void {
    const frameFor = this.state.takeNews(this.#now());
    const send = (inbox: ToReferee[], frame: Frame | undefined) => frame && inbox.push(frame);
    send(this.#toReferee, frameFor(undefined));
    for (const [member, inbox] of this.#inboxes) send(inbox, frameFor(member));
  }

  #member(id: string): Member {
    const member = this.#roster.find(id);
    if (!member) throw new Refusal("That player has left.");
    return member;
  }

  #left(leaver: Member): void {
    const heirs = this.#roster.present.filter(({ id }) => !isBot(id)).map((heir) => this.state.placeOf(heir));
    this.#inboxes.delete(leaver);
    this.match.left(leaver, this.#now());
    this.state.things.bequeath(leaver.n, heirs, this.#now());
  }

  #checkPlayers(): void {
    const missing = this.match.missingPlayers;
    if (missing) throw new Refusal(`Waiting for ${missing} more player${missing > 1 ? "s" : ""}.`);
  }

  #checkTeam(team: number): void {
    if (!(Number.isInteger(team) && team >= 0 && team < this.#spec.teams))
      throw new Refusal(`There is no team ${team}.`);
    if (this.match.phase === "playing") throw new Refusal("Teams change only between matches.");
  }

  #startIfDue(): void {
    if (this.match.nextIsDue(this.#now()) || this.#refereeEnds === this.match.number) this.#begin();
  }

  #begin(saved?: Frame["saved"]): void {
    const now = this.#now();
    this.match.begin(now);
    this.#membership.reviewBots();
    this.state = new MatchState(this.#spec, this.#roster, saved);
    const update = this.#describe();
    this.#toReferee.push(this.state.copyFor(undefined, now), update);
    for (const [member, inbox] of this.#inboxes) inbox.push(this.state.copyFor(member, now), update);
  }

  #announce(): void {
    const update = this.#describe();
    for (const inbox of [this.#toReferee, ...this.#inboxes.values()]) inbox.push(update);
  }

  #describe(): RoomUpdate {
    const { facts } = this.match;
    const players = this.#roster.members.map(({ n, id, name, color, team, choices, user, heldUntil }) => {
      const seat = facts.seats.includes(id) ? facts.seats.indexOf(id) : null;
      return { n, id, name, color, team, seat, choices, away: !!heldUntil, loop: !isBot(id), signedIn: !!user };
    });
    const duty = { refereed: true, host: "", epoch: this.#epoch, leader: this.#roster.people[0]?.id ?? "" };
    return { t: "room", full: true, code: "TESTED", settings: this.#settings, players, ...duty, ...facts };
  }

  /** `sender` is left out for the referee. */
  #receive(message: FromPage, sender?: Member): void {
    if (message.t === "write") this.#write(message, sender);
    else if (message.t === "acts") this.#act(message, sender as Member);
    else if (message.t === "leave" && sender) this.remove(sender.id);
    else if (message.t !== "join" && message.t !== "ping" && "id" in message) {
      const inbox = sender ? this.#inboxes.get(sender) : this.#toReferee;
      inbox?.push({ t: "answer", id: message.id, ...this.#answer(message, sender) });
    }
  }

  #write(write: Write, sender: Member | undefined): void {
    if (write.match !== this.match.number) return;
    this.state.apply(write, sender, sender && this.match.isWatcher(sender));
    if (sender && write.inputs?.length) this.#toReferee.push(this.state.takeInputs(sender, write.inputs));
    if (write.verdicts?.length || write.over) this.sendFrame();
    for (const { member, number, outcome } of write.verdicts ?? []) {
      this.#tellVerdict(this.#roster.members.find(({ n }) => n === member) as Member, number, outcome);
    }
    if (!write.over) return;
    this.match.end(write.over, this.#now());
    this.#announce();
  }

  #act({ match, first, seenAt, actions }: Acts, sender: Member): void {
    const { number, phase } = this.match;
    const last = first + actions.length - 1;
    const inLobby = match === 0 && phase !== "playing";
    this.#lastActions.set(sender, last);
    if (!inLobby && (match !== number || phase !== "playing")) this.#tellVerdict(sender, last, MATCH_OVER);
    else if (!inLobby && this.match.isWatcher(sender)) {
      for (let each = first; each <= last; each++) this.#tellVerdict(sender, each, WATCHER);
    } else {
      // A call with the number 0 says what the sender of the next one saw, or with -1 that it came after the result.
      const aim = phase === "over" ? -1 : seenAt;
      const calls = actions.flatMap(({ name, data }, index) => [
        ...(aim ? [{ member: sender.n, number: 0, name: "", data: aim }] : []),
        { member: sender.n, number: first + index, name, data },
      ]);
      this.#toReferee.push({ t: "calls", calls });
    }
  }

  #tellVerdict(member: Member, number: number, outcome: number): void {
    this.#inboxes.get(member)?.push({ ...emptyFrame(false), verdicts: [{ number, outcome }] });
  }

  #answer(request: Request, sender: Member | undefined): Answer {
    try {
      if (sender) this.#doForPage(request, sender);
      else this.#doForReferee(request);
      return { ok: true };
    } catch (error) {
      if (error instanceof Refusal) return { reason: error.message };
      throw error;
    }
  }

  #doForPage(request: Request, sender: Member): void {
    if (request.t === "choose") this.choose(sender.id, request.values);
    else if (request.t === "team") {
      this.#checkTeam(request.team);
      this.match.chooseTeam(sender, request.team);
      this.#announce();
    } else if (request.t !== "settings" && request.t !== "start") {
      throw new Error(`A test's room does not take a page's "${request.t}" request.`);
    } else if (sender !== this.#roster.people[0]) throw new Refusal("Only the leader can do that.");
    else if (request.t === "settings") this.setSettings(request.values);
    else if (request.match === this.match.number) this.start({ saved: request.resume ? this.save : null });
  }

  #doForReferee(request: Request): void {
    if (request.t === "start") {
      if (request.resume) throw new Refusal("Only a player can continue a save.");
      this.#checkPlayers();
      this.#refereeEnds = request.match;
    } else if (request.t !== "save") throw new Refusal("Only a player can do that.");
    else if (!this.#saver) throw new Refusal("No match that saves has been started.");
    else if (request.data === null && !this.#roster.present.some(({ person }) => person === this.#saver)) {
      throw new Refusal("A save is not deleted while the person who owns it is away.");
    } else this.save = request.data;
  }

  #store(entries: readonly EntryRequest[]): void {
    if (!entries.length) return;
    const before = new Map<Member, JsonObject>(
      this.#roster.people.map((each) => [each, this.progress.profileOf(each.person)]),
    );
    this.#toReferee.push(...this.progress.store(entries));
    for (const [member, inbox] of this.#inboxes) {
      const data = this.progress.profileOf(member.person);
      if (data !== before.get(member)) inbox.push({ t: "profile", data });
    }
  }
}
