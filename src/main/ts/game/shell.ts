import type { JoinOptions, Room, Spec } from "../room/api.ts";
import { Engine } from "../rules/engine.ts";
import type { G, GameOptions } from "./api.ts";
import { completeG } from "./g.ts";
import { Input } from "./input/input.ts";
import { publicLink, withRoom } from "./invites/address.ts";
import { takeSecretFromAddress } from "./invites/identity.ts";
import { joinFromAddress, joining, joinOrPlayOffline } from "./joining.ts";
import { loadExtras } from "./on-demand.ts";
import { AdaptiveQuality } from "./screen/adaptive-quality.ts";
import { Board } from "./screen/board.ts";
import { listen, useLifetime } from "./screen/lifetime.ts";
import { completePage, createStage, element, whenBodyExists } from "./screen/page.ts";
import { Speaker } from "./sound/speaker.ts";
import { speak } from "./speak.ts";
import { holdSeat, takeSeat } from "./succession.ts";
import type { Context } from "./ui/context.ts";
import { createUi, type Ui } from "./ui/index.ts";
import { chooseLanguage } from "./words/choose.ts";
import { words } from "./words/words.ts";

/** Milliseconds between two reports to the room that a person is at the controls. */
const TOUCH_GAP = 500;
/** The most seconds that `frame` is told have passed. */
const MAX_FRAME = 0.1;
/** Milliseconds after a game's own `g.tick` from which its loop is taken to have paused, and the shell's takes over. */
const OWN_LOOP_GAP = 100;

type Draw = Parameters<G["tick"]>[0];

/** As the script loads, since a game may read the address or a profile before it calls `Game`. */
let linkedSecret = takeSecretFromAddress();

/** Wires the parts of a game's page together, and drives them on every screen frame. */
export class Shell {
  readonly g: G;
  readonly #options: GameOptions;
  readonly #engine: Engine<GameOptions>;
  readonly #board: Board;
  readonly #input: Input;
  readonly #quality: AdaptiveQuality;
  readonly #speaker: Speaker;
  readonly #life = new AbortController();
  /** The one that the page is in, or was in last. */
  #room: Room | undefined;
  /** There once the page has a body. */
  #ui: Ui | undefined;
  /** Settles when the extras are there, or have failed for now. */
  #extras: Promise<unknown> | undefined;
  #touchedAt = -Infinity;
  #tickedAt = -Infinity;
  #drawnAt = 0;
  /** The latest `g.now` at which the game's code has run. */
  #playedUntil = 0;
  #starved = false;

  constructor(options: GameOptions, title: string, spec: Spec) {
    const lifetime = this.#life.signal;
    useLifetime(lifetime);
    const lang = chooseLanguage(options.lang || document.documentElement.lang, navigator.languages, options.text);
    const stage = createStage();
    const board = new Board(stage, options);
    const engine = new Engine(options, {
      tools: tickcli,
      boardSize: () => board.size,
      showError: (message) => this.#ui?.showError(message),
      reportError: (error) => reportError(error),
    });
    this.#options = options;
    this.#board = board;
    this.#engine = engine;
    this.#speaker = new Speaker();
    this.#quality = new AdaptiveQuality(options.quality !== false);
    this.#input = new Input(stage, board, options.buttons ?? [], {
      playing: () => engine.progress?.playing || this.#inOwnLobby,
      touched: () => this.#touched(),
      pointed: ({ x, y }) => engine.callbacks.call("playing", "onPointer", x, y),
    });
    this.g = completeG(engine, {
      lang,
      board,
      input: this.#input,
      quality: this.#quality,
      speaker: this.#speaker,
      ui: () => this.#ui,
      room: () => this.#room,
      ready: () => this.#isReady,
      tick: (draw) => this.#tick(draw),
      destroy: () => this.destroy(),
    });
    this.#fit();

    const about = { title, link: publicLink(options.inviteUrl) };
    const game = { ...spec, ...about } as Context["game"];
    tickcli.configure({ about, lang });
    const seat = takeSeat(spec, options, (kept) => !lifetime.aborted && joinFromAddress(spec, options, lifetime, kept));
    lifetime.addEventListener("abort", () => {
      stage.remove();
      engine.leave();
      this.#ui?.show(null);
      this.#speaker.close();
      this.#room?.setSlowDrawing(false);
      holdSeat(spec, options, joining);
    });
    speak(lang, options, () => this.#ui?.context.redraw());
    whenBodyExists(() => {
      if (lifetime.aborted) return;
      completePage(title, lang, board.el);
      document.body.append(stage);
      this.#fit();
      const movedOn = () => this.#loadExtras();
      const ui = createUi(
        options,
        {
          game,
          inviteLink: (code) => withRoom(new URL(options.inviteUrl ?? location.href, document.baseURI), code),
          move: (how) => this.#move(spec, how),
        },
        { stage, board: board.el, sound: this.#speaker, movedOn },
      );
      this.#ui = ui;
      // Beside the join, which takes longer, so that the card's first paint has them without waiting.
      movedOn();
      seat.then((follow) => follow && !lifetime.aborted && follow(ui, (room) => this.#enter(room), movedOn));
      listen("visibilitychange", () => this.#quality.pause());
      this.#onScreenFrames();
    });
  }

  destroy(): void {
    this.#life.abort();
  }

  /** The game draws its own lobby, and that is what shows now. */
  get #inOwnLobby(): boolean {
    const room = this.#room;
    return this.#options.lobby === false && !!room && !room.started && !room.closed;
  }

  /** There is something to draw. */
  get #isReady(): boolean {
    return (this.#engine.progress?.ready || this.#inOwnLobby) && !this.#room?.closed && !this.#life.signal.aborted;
  }

  /** The card works without them, so a failure only leaves it to the next call. */
  #loadExtras(): Promise<unknown> {
    const { context, host, showError } = this.#ui as Ui;
    const options = this.#options;
    const lifetime = this.#life.signal;
    this.#extras ??= loadExtras(options.hub).then(
      async ({ create }) => {
        await words.ready;
        if (lifetime.aborted) return;
        context.extras = create(context, { words, host, showError, options, linkedSecret, lifetime });
        linkedSecret = null;
        context.redraw();
      },
      () => {
        this.#extras = undefined;
      },
    );
    return this.#extras;
  }

  #fit(): void {
    this.#board.fit(this.#quality.scale, this.#input.touch.shown);
  }

  async #move(spec: Spec, how: JoinOptions): Promise<Room> {
    const playedUntil = this.#playedUntil;
    const { key } = this.#options;
    // A page with a key has only that key's room.
    const room = await joinOrPlayOffline(spec, key ? { key } : how);
    this.#ui?.context.extras?.moved(room, playedUntil);
    return room;
  }

  #enter(room: Room): void {
    room.on("close", () => this.#speaker.leaveRoom());
    this.#starved = false;
    const { lobby } = this.#options;
    const isFirst = !this.#room;
    this.#room = room;
    this.#engine.enter(room, () => {
      if (isFirst && lobby) this.#engine.callbacks.call("outside", "lobby", element("div", (this.#ui as Ui).host));
    });
  }

  #touched(): void {
    const now = performance.now();
    // The card reports its own buttons: reaching for "Keep it" must not take that button away.
    if (now - this.#touchedAt < TOUCH_GAP || this.#ui?.isCovering()) return;
    this.#touchedAt = now;
    this.#room?.touch();
  }

  #onScreenFrames(): void {
    requestAnimationFrame((time) => {
      if (this.#life.signal.aborted) return;
      this.#onScreenFrames();
      if (time - this.#tickedAt > OWN_LOOP_GAP) this.#screenFrame(time, false);
    });
  }

  #tick(draw: Draw): void {
    if (this.#engine.callbacks.scope !== "outside")
      throw new Error("g.tick is for a loop of your own, not a callback.");
    if (this.#life.signal.aborted) return;
    this.#tickedAt = performance.now();
    this.#screenFrame(this.#tickedAt, true, draw);
  }

  /** `isGames`: the game's own loop calls, which paints whatever the quality, so no frame is left out. */
  #screenFrame(time: number, isGames: boolean, draw?: Draw): void {
    const engine = this.#engine;
    const quality = this.#quality;
    const inOwnLobby = this.#inOwnLobby;
    this.#input.poll(engine.progress?.seated || inOwnLobby);
    // No step runs there, and the first of the match is not to see its presses.
    if (inOwnLobby) this.#input.endStep();
    engine.step((waited) => {
      this.#board.rig.endStep();
      // A press lasts until a step has seen it.
      if (!waited) this.#input.endStep();
    });
    if (!this.#isReady) {
      this.#fit();
      quality.pause();
      return;
    }
    this.#playedUntil = this.g.now;
    quality.frame(time, () => this.#draw(time, draw), isGames);
    if (quality.starved !== this.#starved) this.#room?.setSlowDrawing(quality.starved);
    this.#starved = quality.starved;
  }

  /** Returns the milliseconds that it took. */
  #draw(time: number, draw: Draw): number {
    // Resizing empties the canvas, so it waits for a frame that is drawn.
    this.#fit();
    const { callbacks } = this.#engine;
    const began = performance.now();
    const dt = Math.min((time - this.#drawnAt) / 1000, MAX_FRAME);
    this.#engine.draw((behind) =>
      this.#input.inFrame(() => {
        this.#board.rig.trail(behind);
        callbacks.call("drawing", "frame", dt);
        callbacks.guard("drawing", "tick", () => draw?.(this.g, dt));
        this.#board.draw(callbacks);
        this.#board.rig.trail(0);
      }),
    );
    this.#drawnAt = time;
    return performance.now() - began;
  }
}
