import type { ScreenlessGame } from "../referee/screenless-game.ts";
import { TurnLink } from "../referee/turn-link.ts";
import type { Patch, Room, Verdict } from "../room/api.ts";
import { roomOf } from "../room/facade/room.ts";
import { actionOf, refused, verdictOf } from "../room/outbox/actions.ts";
import { Session } from "../room/session/session.ts";
import { settingsOf } from "../room/session/settings.ts";
import type { FromHub, FromPage } from "../room/wire/messages.ts";
import type { Controls } from "./api.ts";
import { PageControls } from "./controls.ts";
import type { Port } from "./hub/room.ts";

/** A player's page: room.js's session under the rules engine, as in a browser, but with no screen. */
export class Page {
  readonly room: Room;
  readonly controls: PageControls;
  readonly #game: ScreenlessGame;
  readonly #port: Port<FromHub>;
  readonly #link: TurnLink;
  readonly #session: Session;
  readonly #unsent: FromPage[] = [];
  #lastAction = 0;
  /** The action whose verdict the test waits for. */
  #awaited: { readonly number: number; outcome?: number } | undefined;
  #input: Patch | undefined;

  constructor(game: ScreenlessGame, port: Port<FromHub>, now: number) {
    const { options } = game.engine.callbacks;
    const { update } = options;
    options.update = (g, dt) => {
      const result = update?.call(options, g, dt);
      if (this.#input) g.input(this.#input);
      // The engine reports a promise that fails.
      return result;
    };
    this.#game = game;
    this.#port = port;
    this.#link = new TurnLink((message) => this.#unsent.push(message));
    this.#link.time = now;
    this.#session = new Session(settingsOf(game.spec, true), () => this.#link);
    this.controls = new PageControls(game);
    this.#receive();
    this.room = roomOf(this.#session, false, { name: (typed) => typed, choices() {} });
    game.enter(this.room);
  }

  /** A screen frame. */
  step(now: number): void {
    const { engine } = this.#game;
    this.#link.time = now;
    if (!engine.progress?.playing) this.controls.endStep();
    // A press lasts until a step has seen it.
    engine.step((waited) => void (waited || this.controls.endStep()));
  }

  /** Takes the room's news, and sends what there is to send. */
  exchange(): void {
    const { outbox } = this.#session;
    this.#receive();
    if (!outbox.isEmpty) outbox.sendWrite(this.#link.time, false);
    if (outbox.actions.due) outbox.flush();
    for (const message of this.#unsent.splice(0)) {
      if (message.t === "acts") this.#lastAction = message.first + message.actions.length - 1;
      this.#port.send(message);
    }
  }

  #receive(): void {
    for (const message of this.#port.inbox.splice(0)) {
      const awaited = this.#awaited;
      if (awaited && message.t === "frame") {
        awaited.outcome ??= message.verdicts.find(({ number }) => number === awaited.number)?.outcome;
      }
      this.#session.receive(message);
    }
  }

  /** The promise of `g.act` would come too late for a test that never waits. `settle` has the room answer. */
  act(name: string, data: unknown, settle: () => void): Verdict {
    try {
      actionOf(name, data);
    } catch (error) {
      return refused((error as Error).message);
    }
    settle();
    this.#game.engine.g.act(name, data);
    if (!this.#session.outbox.actions.due) return refused("No match is running.");
    this.exchange();
    this.#awaited = { number: this.#lastAction };
    settle();
    return verdictOf(this.#awaited.outcome as number);
  }

  input(patch: Patch): void {
    this.room.input(patch);
    this.#input = { ...this.#input, ...patch };
  }

  hold(controls: Controls): void {
    this.controls.hold(controls);
    if (this.#input) this.room.input(Object.fromEntries(Object.keys(this.#input).map((name) => [name, null])));
    this.#input = undefined;
  }

  tap(x: number, y: number): void {
    const { progress, callbacks } = this.#game.engine;
    this.controls.tapAt({ x, y });
    if (progress?.playing) callbacks.call("playing", "onPointer", x, y);
  }
}
