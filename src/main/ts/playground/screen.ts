import type { Room } from "../room/api.ts";
import type { Activity, Conditions, GameError, Probe, ScreenFrame, ScreenHandle, Tap } from "./contract.ts";
import { fromTemplate, part, setText } from "./dom.ts";
import { Corrections } from "./inspector/corrections.ts";
import type { Errors } from "./inspector/errors.ts";
import type { Log } from "./inspector/log.ts";
import { Meter } from "./inspector/meter.ts";
import { SHAPES, type Shape } from "./layout.ts";

/** How long a loaded page may take to dial before the screens after it stop waiting. */
const DIAL_MS = 1500;

/** What a screen needs of the grid that it is on. */
export interface Grid {
  readonly errors: Errors;
  readonly log: Log;
  readonly selected: Screen | undefined;
  readonly witness: Screen | undefined;
  readonly needsNewRoom: boolean;
  /** The playground's own tab is hidden while someone outside it plays on. */
  readonly unattended: boolean;
  isScreen(playerId: string): boolean;
  select(screen: Screen): void;
  entered(screen: Screen, room: Room): void;
  reload(screen: Screen): void;
  remove(screen: Screen): void;
  rearrange(): void;
}

/** One player's frame, with its controls. */
export class Screen implements ScreenHandle {
  readonly el = fromTemplate("screen");
  readonly conditions: Conditions = { delay: 0, jitter: 0, bandwidth: 0, dropped: false };
  readonly meter = new Meter();
  corrections = new Corrections();
  room: Room | undefined;
  /** The code in the address that the page was loaded with. */
  invitedTo = "";
  /** The page has got into a room of the hub's, so any other that it enters is the player's choice. */
  hasJoined = false;
  readonly #frame = part<ScreenFrame>("frame", this.el);
  #probe: Probe | undefined;
  /** The last join that the page sent, which says who it is and in which game. */
  #join = "";
  #putAway = false;
  #dialled = false;
  #settle = () => {};

  constructor(
    readonly number: number,
    public shape: Shape,
    private readonly grid: Grid,
  ) {
    this.el.ariaLabel = `Screen ${number}`;
    this.#frame.title = `The game on screen ${number}`;
    this.#frame.handle = this;
    setText(part("number", this.el), `${number}`);
    for (const name of ["delay", "jitter", "bandwidth"] as const) {
      const choice = part<HTMLSelectElement>(name, this.el);
      choice.onchange = () => {
        this.conditions[name] = Number(choice.value);
        choice.classList.toggle("on", choice.value !== "0");
      };
    }
    this.#toggle("drop", false, (on) => {
      this.conditions.dropped = on;
      // A page that was loaded with no link has given up, and plays offline if at all.
      if (!on && !this.hasJoined) grid.reload(this);
    });
    this.#toggle("hide", false, (on) => (this.#putAway = on));
    this.#toggle("phone", this.touch, (on) => {
      this.shape = on ? "phone" : "desktop";
      grid.rearrange();
    });
    part("title", this.el).onclick = () => this.select();
    part("reload", this.el).onclick = () => grid.reload(this);
    part("remove", this.el).onclick = () => grid.remove(this);
  }

  #toggle(name: string, initial: boolean, set: (on: boolean) => void): void {
    const button = part(name, this.el);
    button.ariaPressed = `${initial}`;
    button.onclick = () => {
      const on = button.ariaPressed !== "true";
      button.ariaPressed = `${on}`;
      set(on);
      this.draw();
    };
  }

  /** Resolves once the page is in a room, or plainly will not get into one. */
  load(code: string): Promise<void> {
    this.#settle();
    this.room = this.#probe = undefined;
    this.invitedTo = code;
    this.#dialled = this.hasJoined = false;
    return new Promise((resolve) => {
      this.#settle = resolve;
      this.#frame.onload = () => setTimeout(() => this.#dialled || resolve(), DIAL_MS);
      // Unlike setting src, this adds nothing to the tab's history.
      this.#frame.contentWindow?.location.replace(new URL(`games/dev/${code && `?room=${code}`}`, location.href));
    });
  }

  leave(): void {
    this.room?.leave();
    this.room = undefined;
    this.#settle();
  }

  /** Rejects with the reason. */
  async resetProfile(): Promise<void> {
    const response = await fetch("playground/profile", { method: "DELETE", body: this.#join });
    if (!response.ok) throw new Error(await response.text());
    // A referee's room tells the page. Any other page reads its profile as it connects or comes into view.
    if (!this.room?.refereed) this.#probe?.redial();
  }

  takeKeys(): void {
    this.#frame.contentWindow?.focus();
  }

  resize(shownHeight: number): void {
    const { width, height } = SHAPES[this.shape];
    const properties = { width: `${width}px`, height: `${height}px`, scale: `${shownHeight / height}` };
    for (const [name, value] of Object.entries(properties)) this.el.style.setProperty(`--${name}`, value);
  }

  draw(): void {
    this.#probe?.refresh();
    const room = this.room?.closed ? undefined : this.room;
    const { dropped } = this.conditions;
    setText(part("name", this.el), room?.me.name ?? "Not in a room");
    setText(part("rtt", this.el), room?.online ? `${Math.round(room.rtt)} ms` : "");
    setText(part("corrected", this.el), this.corrections.total ? `${this.corrections.total} corrected` : "");
    this.el.style.setProperty("--player", room?.me.color ?? "");
    this.el.classList.toggle("selected", this.selected);
    part("host", this.el).hidden = !(room?.isHost && !dropped);
    part("leader", this.el).hidden = !(room?.refereed && room.isLeader);
    part("keys", this.el).hidden = !this.selected;
    part("veil", this.el).hidden = !this.#putAway;
  }

  get touch(): boolean {
    return this.shape === "phone";
  }

  get hidden(): boolean {
    return this.#putAway || this.grid.unattended;
  }

  get selected(): boolean {
    return this.grid.selected === this;
  }

  get witness(): boolean {
    return this.grid.witness === this;
  }

  get needsNewRoom(): boolean {
    return this.grid.needsNewRoom;
  }

  isScreen(playerId: string): boolean {
    return this.grid.isScreen(playerId);
  }

  fillWithBots(players: number): void {
    this.#probe?.fillWithBots(players);
  }

  attach(probe: Probe): void {
    this.#probe = probe;
  }

  select(): void {
    this.grid.select(this);
  }

  entered(room: Room): void {
    this.room = room;
    this.corrections = new Corrections();
    room.on("correction", (corrections) => this.corrections.add(corrections));
    this.grid.entered(this, room);
    this.hasJoined ||= !room.local;
    this.#settle();
  }

  failed(failure: GameError): void {
    this.grid.errors.add(failure, this.number);
  }

  log(activity: Activity) {
    return this.grid.log.add(
      activity,
      this.room?.players.find(({ id }) => id === activity.from),
    );
  }

  dialled(): Tap {
    // Until the new page's probe is there, a socket is the old page's.
    this.#dialled = !!this.#probe;
    const { sent, received } = this.meter.tap();
    return {
      sent: (data, bytes) => {
        if (typeof data === "string" && JSON.parse(data).t === "join") this.#join = data;
        sent(data, bytes);
      },
      received,
      closed: this.#dialled ? this.#settle : () => {},
    };
  }
}
