import { isBot } from "../common/bots.ts";
import { LEFT } from "../common/close-codes.ts";
import type { Room } from "../room/api.ts";
import { part } from "./dom.ts";
import { RefereeConsole } from "./inspector/console.ts";
import { Errors } from "./inspector/errors.ts";
import { Log } from "./inspector/log.ts";
import { fittingHeight, type Shape } from "./layout.ts";
import { RefereeWatch } from "./referee.ts";
import { type Grid, Screen } from "./screen.ts";

const MAX_SCREENS = 12;

type Arrangement = readonly (readonly [number: number, shape: Shape])[];

const FIRST_VISIT: Arrangement = [
  [1, "desktop"],
  [2, "phone"],
];

/** The screens, and the one room that they are kept in. */
export class ScreenGrid implements Grid {
  readonly errors = new Errors();
  readonly log = new Log();
  readonly referee = new RefereeWatch();
  readonly #console = new RefereeConsole();
  screens: Screen[] = [];
  selected: Screen | undefined;
  code = "";
  needsNewRoom = false;
  /** Up to how many players the author has had bots added. It holds for each new room too. */
  #botsFillTo = 0;
  readonly #el = part("screens");
  readonly #storageKey: string;
  /** Screens load in turn, so that the first hosts or leads, and each keeps its colour and seat. */
  #loading = Promise.resolve();
  #round = 0;
  #startWhenSeated = false;

  constructor(game: string) {
    this.#storageKey = `playground.${game}`;
    const remembered = localStorage.getItem(this.#storageKey);
    for (const [number, shape] of remembered ? (JSON.parse(remembered) as Arrangement) : FIRST_VISIT) {
      this.#place(number, shape);
    }
    new ResizeObserver(() => this.#resize()).observe(this.#el);
    this.referee.follow(
      () => this.code,
      (report) => (report.thrown ? this.errors.addOfReferee(report) : this.#console.add(report)),
    );
  }

  /** Those of screens that play alone come last. */
  get rooms(): Room[] {
    const rooms = this.screens.flatMap(({ room }) => (room && !room.closed && !room.local ? room : []));
    return rooms.sort((a, b) => +a.alone - +b.alone);
  }

  get full(): boolean {
    return this.screens.length >= Math.min(MAX_SCREENS, this.rooms[0]?.spec.max ?? MAX_SCREENS);
  }

  /** Those who have a place in a match, or in the cup. */
  get #places(): { taken: number; all: number } {
    const [room] = this.rooms;
    const all = room ? (!room.spec.cup && room.spec.seats) || room.spec.max : 0;
    return { taken: Math.min(room?.players.length ?? 0, all), all };
  }

  get takesBot(): boolean {
    return this.#places.taken < this.#places.all;
  }

  get hasAddedBot(): boolean {
    const [room] = this.rooms;
    return !!room && this.#botsFillTo > room.spec.bots && room.players.some(({ id }) => isBot(id));
  }

  /** One more, or one fewer. */
  changeBots(by: 1 | -1): void {
    this.#botsFillTo = this.#places.taken + by;
    this.witness?.fillWithBots(this.#botsFillTo);
  }

  get unattended(): boolean {
    return (
      document.hidden && !!this.rooms[0]?.players.some(({ id, away }) => !away && !isBot(id) && !this.isScreen(id))
    );
  }

  get witness(): Screen | undefined {
    const alone = this.rooms[0]?.alone;
    const online = this.screens.filter(({ room }) => room?.online && !room.closed && room.alone === alone);
    return online.find(({ room }) => room?.isHost) ?? online.find(({ hidden }) => !hidden) ?? online[0];
  }

  isScreen(playerId: string): boolean {
    return this.screens.some(({ room }) => room?.me.id === playerId);
  }

  /**
   * Loads every screen into a new room: the old one may have other options, and holds state that the old code made.
   * With `resume`, a match that was running is started again.
   */
  newRoom(resume: boolean): void {
    // So is one that the hub ended, as it does when the rules loop for ever.
    const wasRunning = this.screens.some(({ room }) => room?.started && !room.local && room.closed?.code !== LEFT);
    this.#startWhenSeated = resume && (this.#startWhenSeated || wasRunning);
    this.needsNewRoom ||= this.rooms.some(({ refereed, spec }) => refereed && spec.dropIn);
    this.leave();
    this.code = "";
    this.#round++;
    this.errors.clear();
    this.log.clear();
    this.#console.clear();
    for (const screen of this.screens) this.reload(screen);
    this.#inTurn(async () => {
      const starter = this.rooms.find((room) => (room.refereed ? room.isLeader : room.isHost));
      // Code that got no screen into a room is about to be fixed and saved again.
      if (!starter || !this.#startWhenSeated) return;
      this.#startWhenSeated = false;
      // Too few players: the lobby says so. Continuing spares the save that a fresh start would write over.
      if (!starter.started) await starter.start({ resume: await starter.hasSave() }).catch(() => {});
    });
  }

  leave(): void {
    for (const screen of this.screens) screen.leave();
  }

  add(): void {
    let number = 1;
    while (this.screens.some((screen) => screen.number === number)) number++;
    this.reload(this.#place(number, "phone"));
    this.rearrange();
  }

  remove(screen: Screen): void {
    if (this.screens.length === 1) return;
    screen.leave();
    screen.el.remove();
    this.screens = this.screens.filter((other) => other !== screen);
    if (screen.selected) this.selected = this.screens[0];
    this.rearrange();
  }

  reload(screen: Screen): void {
    this.#inTurn(async () => {
      if (!this.screens.includes(screen)) return;
      await screen.load(this.code);
      if (screen.selected) screen.takeKeys();
    });
  }

  select(screen: Screen): void {
    // A click on × goes on to the title that it is in.
    if (!this.screens.includes(screen)) return;
    this.selected = screen;
    this.draw();
  }

  entered(screen: Screen, room: Room): void {
    if (room.local) return;
    if (!this.code) {
      this.code = room.code;
      this.needsNewRoom = false;
      fetch(`playground/room/${room.code}`, { method: "PUT" });
      if (this.#botsFillTo) screen.fillWithBots(this.#botsFillTo);
      const hasEnough = Math.max(room.spec.bots, this.#botsFillTo) >= room.spec.min;
      while (!hasEnough && this.screens.length < room.spec.min && !this.full) this.add();
    } else if (room.code !== this.code && !screen.invitedTo && !screen.hasJoined) {
      // It called Game so late that it was loaded before there was a room to go to.
      screen.leave();
      this.reload(screen);
    }
  }

  rearrange(): void {
    const arrangement: Arrangement = this.screens.map(({ number, shape }) => [number, shape]);
    localStorage.setItem(this.#storageKey, JSON.stringify(arrangement));
    this.#resize();
    this.draw();
  }

  draw(): void {
    for (const screen of this.screens) {
      screen.draw();
      part<HTMLButtonElement>("remove", screen.el).disabled = this.screens.length === 1;
    }
  }

  #inTurn(task: () => Promise<void>): void {
    const round = this.#round;
    this.#loading = this.#loading.then(() => (round === this.#round ? task() : undefined));
  }

  #place(number: number, shape: Shape): Screen {
    const screen = new Screen(number, shape, this);
    this.screens.push(screen);
    this.#el.append(screen.el);
    this.selected ??= screen;
    return screen;
  }

  #resize(): void {
    const shapes = this.screens.map(({ shape }) => shape);
    const height = fittingHeight(shapes, this.#el.clientWidth, this.#el.clientHeight);
    for (const screen of this.screens) screen.resize(height);
  }
}
