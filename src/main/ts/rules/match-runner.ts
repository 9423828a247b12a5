import type { Json, Patch, Player } from "../room/api.ts";
import type { Bots } from "./bots.ts";
import type { CallbackRunner } from "./callbacks.ts";
import { hasSteps, type Listen, type RulesRoom } from "./contract.ts";
import { FixedSteps, MAX_CATCH_UP, STEP } from "./fixed-steps.ts";
import { Greeter } from "./greeter.ts";

/** Takes one room's matches through their life: `setup`, the countdown, the steps, the actions and the end. */
export class MatchRunner {
  late = false;
  /** The `setup` of a page that was there at the start is running, or the first players are being greeted. */
  starting = false;
  /** The match whose `setup` has run here. */
  #setUp = 0;
  /** The match whose starting values this page wrote. */
  #led = 0;
  /** The term whose `onHost` has run. */
  #term = 0;
  #absorbing = false;
  #now = 0;
  #saved: { readonly match: number; readonly data: Json } | undefined;
  #stepAt: number | null = null;
  /** The match in which an earlier engine of this page has run a `setup`. */
  readonly #inherited: number;
  readonly #stops: (() => void)[] = [];
  readonly #steps = new FixedSteps();
  readonly #greeter: Greeter;
  readonly #bots: Bots;
  readonly #callbacks: CallbackRunner;
  readonly room: RulesRoom;

  constructor(room: RulesRoom, callbacks: CallbackRunner, bots: Bots) {
    this.room = room;
    this.#bots = bots;
    this.#callbacks = callbacks;
    const on: Listen = (event, listener) => this.#stops.push(room.on(event, listener));
    this.#inherited = this.#matchWithMyValues;
    this.#greeter = new Greeter(room, on, callbacks);
    const { move, simulate, onLobbyAction } = callbacks.options;
    room.loop.use({
      move: move && ((player) => this.#move(player)),
      simulate: simulate && (() => callbacks.call("predicted", "simulate", STEP)),
      lobby: !!onLobbyAction,
      isRuling: () => callbacks.scope === "rules",
    });
    room.onAction = (from, name, data) => this.#judge(from, name, data);
    on("rejoin", () => {
      this.#setUp = this.#matchWithMyValues;
      this.#led = 0;
    });
    // A hidden tab gets no screen frames, and still has to run its setup.
    for (const event of ["start", "frame", "change"] as const) on(event, () => this.advance());
    on("fx", (from, name, data) => {
      this.advance();
      callbacks.call("playing", "onFx", from, name, structuredClone(data));
    });
  }

  /** Inside a step, the step's own time. */
  get now(): number {
    this.#now = Math.max(this.#now, this.#stepAt ?? this.room.now);
    return this.room.loop.stepTime ?? this.#now;
  }

  /** The game's own copy of what Continue loaded, which it may change and save again. */
  get saved(): Json {
    const { match, saved } = this.room;
    if (this.#saved?.match !== match) this.#saved = { match, data: structuredClone(saved) };
    return this.#saved.data;
  }

  /** `setup` has run and the starting values are here, so there is something to draw. */
  get ready(): boolean {
    const { match, loop, closed } = this.room;
    return this.#setUp > 0 && this.#setUp === match && loop.sharedReady && !closed;
  }

  /** This page's player is playing right now, so input counts. */
  get playing(): boolean {
    return this.seated && this.#countdownLeft <= 0;
  }

  /** This page's player has a part in a match that runs or counts down. */
  get seated(): boolean {
    return !this.#isReferee && this.#live && !this.watches(this.room.me);
  }

  /** The player whom `onJoin` is greeting. */
  get greeted(): string | undefined {
    return this.#greeter.greeting;
  }

  watches(player: { readonly seat: number | null }): boolean {
    return this.room.seats.length > 0 && player.seat === null;
  }

  get #matchWithMyValues(): number {
    const { loop, me, match } = this.room;
    return loop.isReady(me.id) ? match : 0;
  }

  get #isReferee(): boolean {
    return this.room.refereed && this.room.isHost;
  }

  /** A match runs or counts down, and has not been ended here. */
  get open(): boolean {
    return this.room.started && !this.room.closed && !this.room.loop.ended;
  }

  get #live(): boolean {
    return this.open && this.ready;
  }

  get #countdownLeft(): number {
    return this.room.spec.countdown > 0 ? this.room.startsAt - this.room.now : 0;
  }

  stop(): void {
    for (const stop of this.#stops) stop();
    this.#setUp = 0;
    this.room.onAction = null;
    this.room.loop.use({});
  }

  absorb(takeNews: () => void): void {
    this.#absorbing = true;
    try {
      takeNews();
    } finally {
      this.#absorbing = false;
    }
  }

  /** Runs whatever the room's news has made due, other than steps. */
  advance(): void {
    const { room } = this;
    if (this.#callbacks.scope !== "outside" || this.#absorbing || !this.open) return;
    if (room.isHost && this.#term !== room.loop.term) {
      this.#term = room.loop.term;
      this.#callbacks.call("rules", "onHost");
    }
    // The rules can come back to a page whose starting values were undone, with none published by anyone since.
    const undone = this.#led === room.match && !room.notes.begun;
    const leads = room.isHost && (!room.loop.sharedReady || undone);
    if (leads || (room.loop.sharedReady && this.#setUp !== room.match)) {
      this.#setUp = room.match;
      this.late = (room.loop.late || this.#inherited === room.match) && !this.#isReferee;
      this.starting = !this.late;
      // A follower's setup is for its own screen and player, and a referee that has moved has neither.
      if (leads || !this.#isReferee) this.#callbacks.call(leads ? "rules" : "follower", "setup");
      if (leads) {
        // What onJoin gives the first players is part of the starting values, which their own setup waits for.
        this.#greeter.catchUp(true);
        this.#led = room.match;
        room.notes.set({ begun: true });
      }
      this.starting = false;
      room.loop.ready();
      this.#steps.skipTo(room.now);
    }
    if (room.isHost && this.#live) room.loop.greet((everyone) => this.#greeter.catchUp(everyone));
  }

  /**
   * Runs the steps that the room's clock has made due. `afterEach` is told whether this page's player had to sit
   * that one out. If it gives false, the rest are skipped.
   */
  step(afterEach: (waited: boolean) => unknown): void {
    const { room } = this;
    const callbacks = this.#callbacks;
    room.loop.beat();
    this.advance();
    if (!this.#live || this.#countdownLeft > 0) {
      this.#steps.skipTo(Math.max(room.now, room.startsAt));
      return;
    }
    // A referee is given its time once a frame.
    const catchUp = Math.max(MAX_CATCH_UP, this.#isReferee ? 2 / room.spec.rate : 0);
    for (const at of this.#steps.due(room.now, catchUp)) {
      if (!this.#live) break;
      this.#stepAt = at;
      const waits = this.seated && room.loop.waits(at);
      room.loop.step(at, () => {
        const plays = this.seated && !waits;
        if (plays) callbacks.call("playing", "update", STEP);
        if (room.isHost && hasSteps(callbacks.options, room.spec)) this.#greeter.catchUp(true);
        if (room.isHost) this.#bots.step(room);
        if (room.loop.ended) return;
        room.loop.advance(at, plays);
        if (room.isHost) callbacks.call("rules", "host", STEP);
      });
      this.#stepAt = null;
      if (afterEach(waits) === false) break;
    }
  }

  #move(player: Player): void {
    const callbacks = this.#callbacks;
    const patch = callbacks.call("predicted", "move", player, STEP);
    if (patch) callbacks.guard("predicted", "move", () => this.room.setPlayer(player.id, patch as Patch));
  }

  #judge(from: string, name: string, data: Json): unknown {
    if (!this.room.started) return this.#callbacks.judge("onLobbyAction", from, name, structuredClone(data));
    this.advance();
    if (!this.#live) return false;
    this.#greeter.catchUp(true);
    // A setup or a greeting that this action merely brought forward is not refused with it.
    this.room.loop.commit();
    return this.#callbacks.judge("onAction", from, name, structuredClone(data));
  }
}
