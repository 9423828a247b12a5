import type { JoinOptions, Room, Spec } from "../room/api.ts";
import { Engine } from "../rules/engine.ts";
import type { G, GameOptions } from "./api.ts";
import { completeG } from "./g.ts";
import { Input } from "./input/input.ts";
import { publicLink, withRoom } from "./invites/address.ts";
import { takeSecretFromAddress } from "./invites/identity.ts";
import { joinFromAddress, joinOrPlayOffline } from "./joining.ts";
import { loadExtras } from "./on-demand.ts";
import { AdaptiveQuality } from "./screen/adaptive-quality.ts";
import { Board } from "./screen/board.ts";
import { completePage, createStage, element, whenBodyExists } from "./screen/page.ts";
import { Speaker } from "./sound/speaker.ts";
import { speak } from "./speak.ts";
import type { Context } from "./ui/context.ts";
import { createUi, type Ui } from "./ui/index.ts";
import { chooseLanguage } from "./words/choose.ts";
import { words } from "./words/words.ts";

/** Milliseconds between two reports to the room that a person is at the controls. */
const TOUCH_GAP = 500;
/** The most seconds that `frame` is told have passed. */
const MAX_FRAME = 0.1;

/** As the script loads, since a game may read the address or a profile before it calls `Game`. */
const linkedSecret = takeSecretFromAddress();

/** Wires the parts of a game's page together, and drives them on every screen frame. */
export class Shell {
  readonly g: G;
  readonly #options: GameOptions;
  readonly #engine: Engine<GameOptions>;
  readonly #board: Board;
  readonly #input: Input;
  readonly #quality: AdaptiveQuality;
  readonly #speaker = new Speaker();
  /** The one that the page is in, or was in last. */
  #room: Room | undefined;
  /** There once the page has a body. */
  #ui: Ui | undefined;
  /** Settles when the extras are there, or have failed for now. */
  #extras: Promise<unknown> | undefined;
  #touchedAt = -Infinity;
  #drawnAt = 0;
  /** The latest `g.now` at which the game's code has run. */
  #playedUntil = 0;
  #starved = false;

  constructor(options: GameOptions, title: string, spec: Spec) {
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
    });
    this.#fit();

    const about = { title, link: publicLink(options.inviteUrl) };
    const game = { ...spec, ...about } as Context["game"];
    tickcli.configure({ about, lang });
    const followRooms = joinFromAddress(spec, options);
    speak(lang, options, () => this.#ui?.context.redraw());
    whenBodyExists(() => {
      completePage(title, lang, board.el);
      document.body.append(stage);
      this.#fit();
      const movedOn = () => this.#loadExtras();
      this.#ui = createUi(
        options,
        {
          game,
          inviteLink: (code) => withRoom(new URL(options.inviteUrl ?? location.href, document.baseURI), code),
          move: (how) => this.#move(spec, how),
        },
        { stage, board: board.el, sound: this.#speaker, movedOn },
      );
      // Beside the join, which takes longer, so that the card's first paint has them without waiting.
      movedOn();
      followRooms(this.#ui, (room) => this.#enter(room), movedOn);
      document.addEventListener("visibilitychange", () => this.#quality.pause());
      this.#onScreenFrames();
    });
  }

  /** The game draws its own lobby, and that is what shows now. */
  get #inOwnLobby(): boolean {
    const room = this.#room;
    return this.#options.lobby === false && !!room && !room.started && !room.closed;
  }

  /** The card works without them, so a failure only leaves it to the next call. */
  #loadExtras(): Promise<unknown> {
    const { context, host, showError } = this.#ui as Ui;
    const options = this.#options;
    this.#extras ??= loadExtras(options.hub).then(
      async ({ create }) => {
        await words.ready;
        context.extras = create(context, { words, host, showError, options, linkedSecret });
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
      this.#onScreenFrames();
      const engine = this.#engine;
      const quality = this.#quality;
      const room = this.#room;
      const inOwnLobby = this.#inOwnLobby;
      this.#input.poll(engine.progress?.seated || inOwnLobby);
      // No step runs there, and the first of the match is not to see its presses.
      if (inOwnLobby) this.#input.endStep();
      engine.step((waited) => {
        this.#board.rig.endStep();
        // A press lasts until a step has seen it.
        if (!waited) this.#input.endStep();
      });
      if (!(engine.progress?.ready || inOwnLobby) || room?.closed) {
        this.#fit();
        quality.pause();
        return;
      }
      this.#playedUntil = this.g.now;
      quality.frame(time, () => this.#draw(time));
      if (quality.starved !== this.#starved) room?.setSlowDrawing(quality.starved);
      this.#starved = quality.starved;
    });
  }

  /** Returns the milliseconds that it took. */
  #draw(time: number): number {
    // Resizing empties the canvas, so it waits for a frame that is drawn.
    this.#fit();
    const began = performance.now();
    this.#engine.draw((behind) =>
      this.#input.inFrame(() => {
        this.#board.rig.trail(behind);
        this.#engine.callbacks.call("drawing", "frame", Math.min((time - this.#drawnAt) / 1000, MAX_FRAME));
        this.#board.draw(this.#engine.callbacks);
        this.#board.rig.trail(0);
      }),
    );
    this.#drawnAt = time;
    return performance.now() - began;
  }
}
