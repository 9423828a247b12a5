import type { Closed, Json, Rate, RoomEvents, RoomGame, Verdict } from "../api.ts";
import { Host } from "../host/host.ts";
import { Saves } from "../host/saves.ts";
import { type Link, type LinkListener, refusal } from "../link/link.ts";
import { refused } from "../outbox/actions.ts";
import { Inputs } from "../outbox/inputs.ts";
import { Outbox } from "../outbox/outbox.ts";
import { Requests } from "../outbox/requests.ts";
import { Emitter } from "../state/events.ts";
import { freeze } from "../state/json.ts";
import { HIDDEN_SEAT_HOLD_MS, SEAT_HOLD_MS } from "../state/limits.ts";
import type { Frame, FromHub, Presence, RoomUpdate } from "../wire/messages.ts";
import { EarlyEffects } from "./early-effects.ts";
import { Lifecycle } from "./lifecycle.ts";
import { OwnProfile } from "./own-profile.ts";
import { PageStatus } from "./page-status.ts";
import { Replica } from "./replica.ts";
import { emitChangedFacts, missingFrom } from "./room-events.ts";
import type { Settings } from "./settings.ts";
import { Synchronizer } from "./synchronizer.ts";
import { Views } from "./views.ts";
import { watchPage } from "./visibility.ts";
import { World } from "./world.ts";

/** A seat lapses this long after its hold has ended. */
const LAST_REDIAL_MS = 5000;

/** One stay in one room: wires the parts together, hands each what the link brings for it, and raises the events. */
export class Session implements LinkListener {
  readonly events = new Emitter<RoomEvents>();
  readonly settings: Settings;
  readonly link: Link;
  readonly replica: Replica;
  readonly outbox: Outbox;
  readonly requests: Requests;
  readonly host: Host;
  readonly saves: Saves;
  readonly profile: OwnProfile;
  readonly sync: Synchronizer;
  readonly status: PageStatus;
  readonly world: World;
  readonly views: Views;
  readonly earlyEffects = new EarlyEffects();
  /** Settles when the room has let this page in, or has not. */
  readonly entered: Promise<void>;
  ending: Closed | null = null;
  rate: Rate;
  readonly #lifecycle = new Lifecycle();
  readonly #stopWatching: () => void;
  #enter!: { resolve(): void; reject(error: Error): void };
  /** A full copy, which counts only together with the room message that follows it. */
  #copy: Frame | undefined;
  /** How far this room's clock is ahead of the last one's. */
  #jump = 0;
  #lapseTimer: ReturnType<typeof setTimeout> | undefined;
  /** What the room runs, if the hub has said that it is not this game. */
  #otherGame: RoomGame | undefined;

  constructor(settings: Settings, connect: (listener: LinkListener) => Link) {
    const link = connect(this);
    const replica = new Replica(settings);
    const outbox = new Outbox(link, settings.frameMs, new Inputs(settings.inputFields), () => this.host.term);
    const matchEnded = () => !!this.host.term?.ended;
    const host = new Host(outbox, () => {
      const { phase } = replica.facts;
      if (!settings.hasLoop) return phase !== "over";
      if (phase === "playing") return !matchEnded();
      // After a result the hub marks the lobby's actions, since some of the match's may still come.
      return !!this.world.rules.lobby && (phase === "lobby" || link.local || this.host.term?.acting?.seenAt === -1);
    });
    this.settings = settings;
    this.link = link;
    this.replica = replica;
    this.outbox = outbox;
    this.host = host;
    this.rate = { div: 1, every: settings.frameMs };
    this.requests = new Requests(link);
    this.saves = new Saves(outbox.undoLog, this.requests, matchEnded, () => this.events.emit("change"));
    this.profile = new OwnProfile(link, this.requests, outbox.undoLog);
    this.world = new World(settings, replica, outbox, host);
    this.sync = new Synchronizer(settings, link, replica, outbox, host, this.world);
    this.status = new PageStatus(link);
    this.views = new Views(settings, replica, outbox, host, this.world);
    this.entered = new Promise((resolve, reject) => {
      this.#enter = { resolve, reject };
    });
    this.#stopWatching = watchPage(
      (presence) => this.setPresence(presence),
      () => link.wake(),
    );
  }

  /** A drop-in room goes on in the page while its link is down. */
  get playsAlone(): boolean {
    return this.settings.spec.dropIn && !this.link.up;
  }

  removeThing(id: string): Verdict | Promise<Verdict> {
    this.outbox.schedule();
    const link = !this.playsAlone ? "awaited" : this.#lifecycle.state === "lapsed" ? "lapsed" : "down";
    return this.outbox.things.remove(id, this.settings.spec.dropIn || !!this.host.term, link);
  }

  /** Sends all that is waiting, ahead of a message that would make it too late. */
  flush(): void {
    this.outbox.flush();
    this.saves.flush();
    this.profile.send(true);
  }

  setPresence(presence: Presence): void {
    // The next host goes on from what the hub has.
    if (!this.ending) this.status.setPresence(presence, () => this.flush());
  }

  /** `bot` is the member number of one that raises it. */
  sendEffect(name: string, data: unknown, bot?: number): void {
    const { outbox, replica } = this;
    outbox.effects.add(name, data, this.link.up, bot);
    if (!this.playsAlone) return;
    const from = (bot && replica.idOf(bot)) || replica.myId;
    for (const effect of outbox.effects.take()) {
      Promise.resolve().then(() => this.showEffect(from, effect.name, effect.data));
    }
  }

  showEffect(from: string, name: string, data: Json): void {
    const wasShown = from === this.replica.facts.host && this.earlyEffects.confirm(name, data);
    if (!wasShown && this.status.showsEffects) this.events.emit("fx", from, name, data);
  }

  pageStatus() {
    return this.status.take();
  }

  joined(): void {
    this.#enter.resolve();
  }

  movedOn(jump: number): void {
    this.#lifecycle.on("move");
    this.#jump = jump;
    this.profile.movedOn();
    // The link that was to say when the page has caught up is gone, and its old effects with it.
    this.status.catchUp();
  }

  dropped(): void {
    if (!this.#lifecycle.on("drop")) return;
    if (this.playsAlone) {
      const holdMs = this.status.presence === "hidden" ? HIDDEN_SEAT_HOLD_MS : SEAT_HOLD_MS;
      this.#lapseTimer = setTimeout(() => {
        if (this.#lifecycle.on("lapse")) this.outbox.things.settle({ ok: true });
      }, holdMs + LAST_REDIAL_MS);
    }
    this.host.term?.dropCalls();
    this.profile.dropped();
    this.events.emit("drop");
    this.events.emit("change");
  }

  closed(closed: Closed): void {
    if (!this.#lifecycle.on("close")) return;
    this.ending = freeze(closed);
    const reason = closed.reason || "The room has closed.";
    this.link.close();
    this.host.close();
    clearTimeout(this.#lapseTimer);
    this.#stopWatching();
    this.outbox.close(reason);
    this.requests.close(reason);
    this.profile.settle(refused(reason));
    this.saves.flush();
    this.#enter.reject(Object.assign(refusal(closed), this.#otherGame && { game: this.#otherGame }));
    this.events.emit("close", closed);
    this.events.emit("change");
    this.events.clear();
  }

  receive(message: FromHub): void {
    const { replica, host, status } = this;
    if (message.t === "frame") {
      if (message.copy) this.#copy = message;
      else {
        this.sync.applyFrame(message);
        if (message.time) status.observeDelay(message.time);
        this.#emitFrame(message);
      }
    } else if (message.t === "room") this.#update(message);
    else if (message.t === "calls") {
      for (const call of message.calls) host.term?.called(call, replica.idOf(call.member));
      host.judge();
    } else if (message.t === "inputs") {
      for (const input of message.inputs) if (replica.idOf(input.member)) host.term?.queueOf(input.member).add(input);
    } else if (message.t === "welcome") {
      this.#lifecycle.on("welcome");
      replica.welcome = message;
      status.forgetDelay();
      if (this.rate.div > 1) this.#setRate(1, this.settings.frameMs);
    } else if (message.t === "profile") {
      this.profile.receive(message);
      this.profile.send();
      this.events.emit("change");
    } else if (message.t === "pong") status.observeDelay(message.now);
    else if (message.t === "rate") this.#setRate(message.div, message.every);
    else if (message.t === "mismatch") this.#otherGame = message.game;
    else if (message.t !== "hi") this.requests.answer(message.id, message);
  }

  #setRate(div: number, every: number): void {
    this.rate = freeze({ div, every });
    this.replica.renderClock.gap = every;
    this.events.emit("rate", this.rate);
  }

  #emitFrame(frame: Frame): void {
    for (const { member, name, data } of frame.effects) this.showEffect(this.replica.idOf(member) ?? "", name, data);
    this.events.emit("frame");
  }

  /** The whole change is made before any listener hears of it. */
  #update(update: RoomUpdate): void {
    const { replica, views, events } = this;
    const { facts, members } = replica;
    const copy = this.#copy;
    this.#copy = undefined;
    // A leaver's fields go with this update, so they are read first.
    const mayLeave = update.full || update.left?.length ? [...members.values()] : [];
    const players = new Map(mayLeave.map((member) => [member, views.player(member)]));

    const { moved, resumed, newMatch } = this.sync.applyUpdate(update, this.#lifecycle.on("room"), copy, this.#jump);
    if (resumed) {
      clearTimeout(this.#lapseTimer);
      this.outbox.flush();
      this.requests.resend();
      this.profile.send();
    }
    this.status.report();

    if (moved) events.emit("rejoin");
    if (resumed) events.emit("resume");
    for (const member of missingFrom(replica.members, members, moved)) {
      const player = players.get(member);
      if (!player || player === views.me) continue;
      this.host.term?.forget(member.n);
      events.emit("leave", player);
    }
    for (const member of missingFrom(members, replica.members, moved)) events.emit("join", views.player(member));
    emitChangedFacts(events, facts, replica.facts, newMatch);
    if (copy) this.#emitFrame(copy);
    events.emit("change");
  }
}
