import type { JoinOptions, Room, RoomGame, Spec } from "../room/api.ts";
import { Engine } from "../rules/engine.ts";
import { teamColor } from "../rules/g.ts";
import type { G, GameOptions } from "./api.ts";
import { completeG } from "./g.ts";
import { Input } from "./input/input.ts";
import { galleryLink, publicLink, roomInAddress, withRoom } from "./invites/address.ts";
import { joinFromAddress, joinOrPlayOffline } from "./joining.ts";
import { AdaptiveQuality } from "./screen/adaptive-quality.ts";
import { Board } from "./screen/board.ts";
import { completePage, createStage, whenBodyExists } from "./screen/page.ts";
import { Speaker } from "./sound/speaker.ts";
import type { Ui } from "./ui/contract.ts";
import { createUi } from "./ui/index.ts";
import { loadAlsoFrom } from "./ui/on-demand.ts";

/** Milliseconds between two reports to the room that a person is at the controls. */
const TOUCH_GAP = 500;
/** The most seconds that `frame` is told have passed. */
const MAX_FRAME = 0.1;
/** Seconds by which two rooms' clocks may differ and still count as one. */
const CLOCK_SLACK = 1;

/** Wires the parts of a game's page together, and drives them on every screen frame. */
export class Shell {
  readonly g: G;
  readonly #engine: Engine<GameOptions>;
  readonly #board: Board;
  readonly #input: Input;
  readonly #quality: AdaptiveQuality;
  readonly #speaker = new Speaker();
  /** The one that the page is in, or was in last. */
  #room: Room | undefined;
  /** There once the page has a body. */
  #ui: Ui | undefined;
  #touchedAt = -Infinity;
  #drawnAt = 0;
  /** The latest `g.now` at which the game's code has run. */
  #playedUntil = 0;
  #starved = false;

  constructor(options: GameOptions, title: string, spec: Spec) {
    const stage = createStage();
    const board = new Board(stage, options);
    const engine = new Engine(options, {
      tools: tickcli,
      boardSize: () => board.size,
      showError: (message) => this.#ui?.showError(message),
      reportError: (error) => reportError(error),
    });
    this.#board = board;
    this.#engine = engine;
    this.#quality = new AdaptiveQuality(options.quality !== false);
    this.#input = new Input(stage, board, options.buttons ?? [], {
      playing: () => !!engine.progress?.playing,
      touched: () => this.#touched(),
      pointed: ({ x, y }) => engine.callbacks.call("playing", "onPointer", x, y),
    });
    this.g = completeG(engine, {
      board,
      input: this.#input,
      quality: this.#quality,
      speaker: this.#speaker,
      ui: () => this.#ui,
      room: () => this.#room,
    });
    this.#fit();

    const about = { title, link: publicLink(options.inviteUrl) };
    const game = { ...spec, ...about } as RoomGame;
    tickcli.configure({ about });
    loadAlsoFrom(options.hub);
    const followRooms = joinFromAddress(spec, game, options.inviteUrl);
    whenBodyExists(() => {
      completePage(title, board.el);
      document.body.append(stage);
      this.#fit();
      this.#ui = createUi({
        title,
        game,
        gallery: galleryLink(options.hub),
        dropIn: !!spec.dropIn,
        saves: !!options.save,
        client: tickcli,
        parent: stage,
        inviteLink: (code) => withRoom(new URL(options.inviteUrl ?? location.href, document.baseURI), code),
        teamColor,
        join: (how) => this.#move(spec, how),
        covers: (on) => board.el.toggleAttribute("inert", on),
        sound: this.#speaker,
      });
      followRooms(this.#ui, (room) => this.#enter(room));
      document.addEventListener("visibilitychange", () => this.#quality.pause());
      this.#onScreenFrames();
    });
  }

  #fit(): void {
    this.#board.fit(this.#quality.scale, this.#input.touch.shown);
  }

  /** The game's variables may hold times, so a room whose clock is behind is played on a fresh page. */
  async #move(spec: Spec, how: JoinOptions): Promise<Room> {
    const playedUntil = this.#playedUntil;
    const room = await joinOrPlayOffline(spec, how);
    const isBehind = !room.local && room.now + CLOCK_SLACK < playedUntil;
    if (isBehind && roomInAddress() === `?room=${room.code}`) location.reload();
    return room;
  }

  #enter(room: Room): void {
    room.on("close", () => this.#speaker.leaveRoom());
    this.#starved = false;
    this.#room = room;
    this.#engine.enter(room);
  }

  #touched(): void {
    const now = performance.now();
    // The card reports its own buttons: reaching for "Keep it" must not take that button away.
    if (now - this.#touchedAt < TOUCH_GAP || this.#ui?.covering) return;
    this.#touchedAt = now;
    this.#room?.touch();
  }

  #onScreenFrames(): void {
    requestAnimationFrame((time) => {
      this.#onScreenFrames();
      const engine = this.#engine;
      const quality = this.#quality;
      const room = this.#room;
      this.#input.poll(!!engine.progress?.seated);
      engine.step((waited) => {
        this.#board.rig.endStep();
        // A press lasts until a step has seen it.
        if (!waited) this.#input.endStep();
      });
      if (!engine.progress?.ready || room?.closed) {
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
