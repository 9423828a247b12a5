import type { JoinOptions, Room, RoomGame, Spec } from "../room/api";
import { galleryLink, publicLink, roomInAddress, withRoom } from "./address";
import type { G, GameOptions } from "./api";
import { createG, teamColor } from "./g";
import { Input } from "./input/input";
import { joinFromAddress, joinOrPlayOffline } from "./joining";
import { Caller } from "./match/callbacks";
import { Matches } from "./match/match";
import { Views } from "./match/views";
import { Board } from "./screen/board";
import { Pace } from "./screen/pace";
import { completePage, createStage, whenBodyExists } from "./screen/page";
import { Speaker } from "./sound/speaker";
import { createUi } from "./ui";
import type { Ui } from "./ui/contract";

/** Milliseconds between two reports to the room that a person is at the controls. */
const TOUCH_GAP = 500;
/** The most seconds that `frame` is told have passed. */
const MAX_FRAME = 0.1;
/** Seconds by which two rooms' clocks may differ and still count as one. */
const CLOCK_SLACK = 1;

/** Wires the parts of a game's page together, and drives them on every screen frame. */
export class Shell {
  readonly g: G;
  readonly caller: Caller;
  readonly views: Views;
  readonly board: Board;
  readonly input: Input;
  readonly pace: Pace;
  readonly speaker = new Speaker();
  /** Of the room that the page is in, or was in last. */
  matches: Matches | undefined;
  /** There once the page has a body. */
  ui: Ui | undefined;
  #touchedAt = -Infinity;
  #drawnAt = 0;
  /** The latest `g.now` at which the game's code has run. */
  #playedUntil = 0;
  #starved = false;

  constructor(
    readonly options: GameOptions,
    title: string,
    spec: Spec,
  ) {
    const stage = createStage();
    this.caller = new Caller(
      options,
      () => this.g,
      (message) => this.ui?.showError(message),
    );
    this.views = new Views(() => this.matches?.room, this.caller);
    this.pace = new Pace(options.quality !== false);
    this.board = new Board(stage, options);
    this.input = new Input(stage, this.board, options.buttons ?? [], {
      playing: () => !!this.matches?.playing,
      touched: () => this.#touched(),
      pointed: ({ x, y }) => this.caller.call("playing", "onPointer", x, y),
    });
    this.g = createG(this);
    this.#fit();

    const about = { title, link: publicLink(options.inviteUrl) };
    const game = { ...spec, ...about } as RoomGame;
    tickcli.configure({ about });
    const followRooms = joinFromAddress(spec, game, options.inviteUrl);
    whenBodyExists(() => {
      completePage(title, this.board.el);
      document.body.append(stage);
      this.#fit();
      this.ui = createUi({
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
        covers: (on) => this.board.el.toggleAttribute("inert", on),
        sound: this.speaker,
      });
      followRooms(this.ui, (room) => this.#enter(room));
      document.addEventListener("visibilitychange", () => this.pace.pause());
      this.#onScreenFrames();
    });
  }

  /** Canvas pixels for each CSS pixel. */
  get scale(): number {
    return Math.min(devicePixelRatio, this.pace.level.cap);
  }

  #fit(): void {
    this.board.fit(this.scale, this.input.touch.shown);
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
    room.on("close", () => this.speaker.leaveRoom());
    this.#starved = false;
    this.matches = new Matches(room, this.caller);
    this.matches.advance();
  }

  #touched(): void {
    const now = performance.now();
    // The card reports its own buttons: reaching for "Keep it" must not take that button away.
    if (now - this.#touchedAt < TOUCH_GAP || this.ui?.covering) return;
    this.#touchedAt = now;
    this.matches?.room.touch();
  }

  #onScreenFrames(): void {
    requestAnimationFrame((time) => {
      this.#onScreenFrames();
      const { matches, input, pace } = this;
      this.views.refresh();
      input.poll(!!matches?.seated);
      matches?.step(() => input.endStep());
      if (!matches?.ready || matches.room.closed) {
        this.#fit();
        pace.pause();
        return;
      }
      this.#playedUntil = matches.now;
      pace.frame(time, () => this.#draw(time));
      if (pace.starved !== this.#starved) matches.room.setSlowDrawing(pace.starved);
      this.#starved = pace.starved;
    });
  }

  /** Returns the milliseconds that it took. */
  #draw(time: number): number {
    // Resizing empties the canvas, so it waits for a frame that is drawn.
    this.#fit();
    const began = performance.now();
    this.input.inFrame(() => {
      this.caller.call("drawing", "frame", Math.min((time - this.#drawnAt) / 1000, MAX_FRAME));
      this.board.draw(this.caller);
    });
    this.#drawnAt = time;
    return performance.now() - began;
  }
}
