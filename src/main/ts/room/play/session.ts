import type { Closed, Rate, Room, RoomEvents, RoomGame, Spec, Verdict } from "../api.ts";
import { type Link, type LinkOwner, refusal } from "../link/link.ts";
import { type Connection, RateRequest } from "../link/rate-request.ts";
import { type Fields, fieldsOf, initialFields } from "../state/fields.ts";
import { freeze } from "../state/json.ts";
import {
  FRAME_MS,
  type Frame,
  type FromHub,
  MATCH_OVER,
  type Member,
  NO_RULES,
  type Presence,
  type RoomFacts,
  type RoomUpdate,
  SHARED_SOURCE,
  type Welcome,
} from "../wire/messages.ts";
import { Duty } from "./duty.ts";
import { Emitter } from "./events.ts";
import { judgeBy } from "./judge.ts";
import { Mirror } from "./mirror.ts";
import { Outbox } from "./outbox.ts";
import { PredictedSource } from "./predicted-source.ts";
import { Requests } from "./requests.ts";
import { Saves } from "./saves.ts";
import { Source } from "./source.ts";
import { Views } from "./views.ts";
import { pagePresence, watchPage } from "./visibility.ts";

const RULES_WAIT_MS = 2000;
/** How long the hub holds a seat, and a few seconds for the last redial. */
const SEAT_LAPSES_MS = { visible: 35_000, closing: 35_000, hidden: 305_000 };

/** One stay in one room: takes what the link brings, keeps the writers in step with it, and raises the events. */
export class Session implements LinkOwner {
  readonly events = new Emitter<RoomEvents>();
  readonly mirror: Mirror;
  readonly spec: Required<Spec>;
  readonly fields: Fields;
  readonly hasLoop: boolean;
  /** `predict` is on, and players have a speed to predict by. */
  readonly predicts: boolean;
  readonly link: Link;
  readonly outbox: Outbox;
  readonly requests: Requests;
  readonly saves: Saves;
  readonly views: Views;
  /** Settles when the room has let this page in, or has not. */
  readonly entered: Promise<void>;
  welcome: Welcome = { t: "welcome", you: 0, next: 1 };
  myId = "";
  made = false;
  late = false;
  ending: Closed | null = null;
  rate: Rate = { div: 1, every: FRAME_MS };
  onAction: Room["onAction"] = null;
  /** The time of the fixed step that is running. */
  stepTime: number | undefined;
  readonly #rateRequest = new RateRequest(
    (globalThis.navigator as { connection?: Connection } | undefined)?.connection,
  );
  readonly #stopWatching: () => void;
  #enter!: { resolve(): void; reject(error: Error): void };
  #askedDiv = 1;
  #presence = pagePresence();
  #toldPresence = this.#presence;
  #showsEffects = this.#presence === "visible";
  #copy: Frame | undefined;
  #welcomed = false;
  /** Set when the next welcome is to another room: how far its clock is ahead. */
  #jump: number | undefined;
  #down = false;
  #lapseTimer: number | undefined;
  /** The link has been down for longer than a seat is held. */
  #lapsed = false;
  #rulesTimer: number | undefined;
  /** What the room runs, if the hub has said that it is not this game. */
  #otherGame: RoomGame | undefined;

  constructor(spec: Required<Spec>, hasLoop: boolean, connect: (owner: LinkOwner) => Link) {
    this.spec = spec;
    this.fields = fieldsOf(spec);
    this.hasLoop = hasLoop;
    this.predicts = spec.predict && "vx" in this.fields && "vy" in this.fields;
    this.mirror = new Mirror(this.predicts);
    this.link = connect(this);
    this.outbox = new Outbox(this.link);
    this.requests = new Requests(this.link);
    this.saves = new Saves(this.outbox, this.requests, () => this.events.emit("change"));
    this.views = new Views(this);
    this.entered = new Promise((resolve, reject) => {
      this.#enter = { resolve, reject };
    });
    this.#stopWatching = watchPage(
      (presence) => this.setPresence(presence),
      () => this.link.wake(),
    );
  }

  /** The time that a write made now is stamped with. */
  get stamp(): number {
    return this.stepTime ?? this.link.now();
  }

  /** A drop-in room goes on in the page while its link is down. */
  get playsAlone(): boolean {
    return this.spec.dropIn && !this.link.up;
  }

  removeThing(id: string): Verdict | Promise<Verdict> {
    const { outbox } = this;
    outbox.schedule();
    const link = !this.playsAlone ? "awaited" : this.#lapsed ? "lapsed" : "down";
    return outbox.things.remove(id, this.spec.dropIn || !!outbox.duty, link);
  }

  /** Sends all that is waiting, ahead of a message that would make it too late. */
  flush(): void {
    this.outbox.flush();
    this.saves.flush();
  }

  /** Something was written. Without a game loop to tell, what a person's code sends counts as the person's doing. */
  wrote(byPerson: boolean): void {
    this.outbox.active ||= byPerson && !this.hasLoop;
    this.outbox.schedule();
  }

  standing(): { presence: Presence; div: number } {
    this.#askedDiv = this.#rateRequest.div;
    this.#toldPresence = this.#presence;
    return { presence: this.#presence, div: this.#askedDiv };
  }

  /** Tells the hub what has changed since the join. */
  #report(): void {
    const [state, div] = [this.#presence, this.#rateRequest.div];
    if (!this.link.up) return;
    if (state !== this.#toldPresence) this.link.send({ t: "presence", state });
    if (div !== this.#askedDiv) this.link.send({ t: "rate", div });
    this.standing();
  }

  setPresence(presence: Presence): void {
    if (this.ending) return;
    if (presence === this.#presence) {
      if (presence === "visible") this.link.wake();
      return;
    }
    this.#presence = presence;
    this.#showsEffects = false;
    if (presence === "visible") {
      this.link.wake(() => {
        this.#showsEffects = this.#presence === "visible";
      });
    } else this.flush(); // the next host goes on from what the hub has
    this.#report();
  }

  setSlowDrawing(slow: boolean): void {
    this.#rateRequest.slowDrawing = slow;
    this.#report();
  }

  /** Publishes my starting values, and the shared ones if the match has none. */
  becomeReady(): void {
    const { outbox } = this;
    if (outbox.ready) return;
    outbox.ready = true;
    outbox.player.announce(this.stamp);
    this.#updateHold();
    Promise.resolve().then(() => this.judge());
  }

  /** `waited`: the actions have had their time for an `onAction` to be set. */
  judge(waited = false): void {
    const { mirror, outbox } = this;
    outbox.duty?.judge(() => {
      if (outbox.held || this.ending) return null;
      // A game loop has rules only while a match runs.
      if (this.hasLoop && (mirror.facts.phase !== "playing" || outbox.duty?.ended)) return MATCH_OVER;
      if (this.onAction) return judgeBy(this.onAction, outbox);
      return waited ? NO_RULES : null;
    });
    if (!this.onAction && !this.ending && outbox.duty?.hasCalls) {
      this.#rulesTimer ??= setTimeout(() => {
        this.#rulesTimer = undefined;
        this.judge(true);
      }, RULES_WAIT_MS);
    }
    outbox.schedule();
  }

  joined(): void {
    this.#enter.resolve();
  }

  movedOn(jump: number): void {
    this.#jump = jump;
    // The link that was to say when the page has caught up is gone, and its old effects with it.
    this.#showsEffects = this.#presence === "visible";
  }

  dropped(): void {
    if (this.#down) return;
    this.#down = true;
    if (this.playsAlone) {
      this.#lapseTimer = setTimeout(() => {
        this.#lapsed = true;
        this.outbox.things.settle({ ok: true });
      }, SEAT_LAPSES_MS[this.#presence]);
    }
    this.outbox.duty?.dropCalls();
    this.events.emit("drop");
    this.events.emit("change");
  }

  closed(closed: Closed): void {
    if (this.ending) return;
    this.ending = freeze(closed);
    const reason = closed.reason || "The room has closed.";
    this.link.close();
    clearTimeout(this.#rulesTimer);
    clearTimeout(this.#lapseTimer);
    this.#stopWatching();
    this.outbox.close(reason);
    this.requests.close(reason);
    this.saves.flush();
    this.#enter.reject(Object.assign(refusal(closed), this.#otherGame && { game: this.#otherGame }));
    this.events.emit("close", closed);
    this.events.emit("change");
    this.events.clear();
  }

  receive(message: FromHub): void {
    if (message.t === "frame") {
      if (message.copy) this.#copy = message;
      else {
        this.#apply(message);
        if (message.time) this.#observeDelay(message.time);
        this.#announce(message);
      }
    } else if (message.t === "room") this.#update(message);
    else if (message.t === "calls") {
      for (const call of message.calls) this.outbox.duty?.called(call, this.#idOf(call.member));
      this.judge();
    } else if (message.t === "welcome") {
      this.welcome = message;
      this.#welcomed = true;
      this.#rateRequest.forget();
      if (this.rate.div > 1) this.#setRate(1, FRAME_MS);
    } else if (message.t === "pong") this.#observeDelay(message.now);
    else if (message.t === "rate") this.#setRate(message.div, message.every);
    else if (message.t === "mismatch") this.#otherGame = message.game;
    else if (message.t !== "hi") this.requests.answer(message.id, message);
  }

  #idOf(member: number): string | undefined {
    return this.mirror.members.get(member)?.id;
  }

  #setRate(div: number, every: number): void {
    this.rate = freeze({ div, every });
    this.mirror.drawingClock.gap = every;
    this.events.emit("rate", this.rate);
  }

  #observeDelay(sent: number): void {
    this.#rateRequest.observe(performance.now(), sent);
    this.#report();
  }

  #apply(frame: Frame): void {
    const { outbox } = this;
    const mine = (source: number) => (source === SHARED_SOURCE ? !!outbox.duty : source === this.welcome.you);
    this.mirror.apply(frame, this.link.now(), mine);
    outbox.things.apply(frame, this.myId, (member) => this.#idOf(member));
    for (const verdict of frame.verdicts) outbox.actions.settle(verdict);
    if (frame.verdicts.length || outbox.things.due) outbox.schedule();
  }

  #announce(frame: Frame): void {
    for (const { member, name, data } of frame.effects) {
      if (this.#showsEffects) this.events.emit("fx", this.#idOf(member) ?? "", name, data);
    }
    this.events.emit("frame");
  }

  #update(update: RoomUpdate): void {
    const { mirror, outbox } = this;
    const { facts: before, members: membersBefore } = mirror;
    const first = !this.myId;
    const resumed = this.#welcomed && !first;
    const copy = this.#copy;
    const jump = this.#jump;
    const moved = jump !== undefined;
    const lastState = outbox.duty?.state ?? { shared: mirror.shared, secrets: mirror.secrets, notes: mirror.notes };
    const mayLeave = update.full || update.left?.length;
    const playersBefore = mayLeave ? [...membersBefore.values()].map((member) => this.views.player(member)) : [];
    if (resumed) {
      clearTimeout(this.#lapseTimer);
      this.#down = this.#lapsed = false;
    }
    this.#welcomed = false;
    this.#copy = this.#jump = undefined;

    mirror.update(update);
    // A match that was running here goes on in the next room, whatever its number is there.
    const newMatch = first || (moved ? before.phase !== "playing" : mirror.facts.match !== before.match);
    if (first || moved) this.#takeSeat(jump ?? 0);
    if (newMatch || moved) mirror.forget();
    if (newMatch) outbox.things.clear("That match is over.");
    if (copy) this.#apply(copy);
    if (moved && !newMatch) this.#carryState(lastState);
    if (newMatch) this.late = (first || moved) && mirror.facts.match > 0 && mirror.isReady(SHARED_SOURCE);
    this.#rebase(newMatch, resumed);

    if (moved) this.events.emit("rejoin");
    if (resumed) this.events.emit("resume");
    // Member numbers mean nothing in another room, and a restored one may give a newcomer's number out again.
    const isAmong = (members: ReadonlyMap<number, Member>, { n, id }: Member) =>
      moved ? [...members.values()].some((member) => member.id === id) : members.get(n)?.id === id;
    [...membersBefore.values()].forEach((member, index) => {
      const player = playersBefore[index];
      if (!player || player === this.views.me || isAmong(mirror.members, member)) return;
      outbox.duty?.forget(member.n);
      this.events.emit("leave", player);
    });
    for (const member of mirror.members.values()) {
      if (!isAmong(membersBefore, member)) this.events.emit("join", this.views.player(member));
    }
    this.#announceChanges(before, newMatch);
    if (copy) this.#announce(copy);
    this.events.emit("change");
  }

  #takeSeat(jump: number): void {
    const { actions, things } = this.outbox;
    const oldId = this.myId;
    this.myId = this.#idOf(this.welcome.you) ?? "";
    this.made = !!this.welcome.made;
    things.carry(oldId, this.myId, jump);
    actions.close("That room is gone.");
    actions.answered = this.welcome.next - 1;
  }

  /** No `setup` runs in a room that is made anew, so its host brings the state that it last saw. */
  #carryState(state: Duty["state"]): void {
    const { mirror, outbox } = this;
    outbox.duty = mirror.isReady(SHARED_SOURCE) ? undefined : new Duty(state);
    outbox.epoch = mirror.facts.epoch;
  }

  /** Decides what each writer goes on from; docs/protocol.md has the table. */
  #rebase(newMatch: boolean, resumed: boolean): void {
    const { mirror, outbox } = this;
    const { match, epoch, host } = mirror.facts;
    const now = this.link.now();
    if (newMatch) {
      const tree = freeze({ ...initialFields(this.fields), ...mirror.tree(this.welcome.you) });
      outbox.player = this.predicts ? new PredictedSource(tree) : new Source(tree, true);
      outbox.ready = !this.hasLoop;
    } else if (resumed) outbox.player.resend(now);
    if (host !== this.myId) outbox.duty = undefined;
    else if (newMatch || epoch !== outbox.epoch || !outbox.duty) outbox.duty = new Duty(mirror);
    else if (resumed) outbox.duty.resend(now, this.welcome.applied ?? {});
    if (newMatch || resumed) outbox.takeEffects();
    outbox.match = match;
    outbox.epoch = epoch;
    if (resumed) {
      outbox.actions.resend();
      outbox.things.resend();
    }
    this.#updateHold();
    if (resumed) {
      outbox.flush();
      this.requests.resend();
    }
    this.#report();
  }

  #updateHold(): void {
    const { mirror, outbox } = this;
    const playing = mirror.facts.phase === "playing";
    outbox.held = playing && !outbox.ready;
    if (playing && outbox.ready && !mirror.isReady(SHARED_SOURCE)) outbox.duty?.shared.announce(this.stamp);
    outbox.schedule();
  }

  #announceChanges(before: RoomFacts, newMatch: boolean): void {
    const { events } = this;
    const { facts } = this.mirror;
    if (facts.host !== before.host) events.emit("host", facts.host);
    if (newMatch && facts.match) events.emit("start", facts.match);
    if (facts.phase === "over" && (newMatch || before.phase !== "over")) events.emit("over", facts.result ?? {});
    if (facts.closesAt !== before.closesAt) events.emit("idle", { closesAt: facts.closesAt / 1000 });
  }
}
