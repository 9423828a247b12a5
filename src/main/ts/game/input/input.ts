import type { ButtonSpec, Point } from "../api.ts";
import type { Board } from "../screen/board.ts";
import { listen } from "../screen/lifetime.ts";
import { combine } from "./direction.ts";
import { Focus, isTextField, typing } from "./focus.ts";
import { connectedPads, Gamepads } from "./gamepad.ts";
import { buttonName, Held } from "./held.ts";
import { Keyboard } from "./keyboard.ts";
import { Pointers } from "./pointers.ts";
import { TouchControls } from "./touch.ts";

/** What input needs to know of the game, and tells it. */
export interface InputListener {
  /** Input counts now. */
  playing(): boolean;
  /** A person is at the controls. */
  touched(): void;
  pointed(at: Point): void;
}

/** Milliseconds in which a key's repeat can still arrive after one of the browser's menus has taken the keyboard. */
const LATE_REPEAT = 250;
const NOWHERE: Point = { x: 0, y: 0 };

/** Autofill sends key events that do not. */
const namesKey = ({ key, code }: KeyboardEvent) => key || code;

/** Keyboard, gamepads, touch controls and pointer, as the game reads them. */
export class Input {
  readonly touch: TouchControls;
  readonly held = new Held();
  readonly #focus = new Focus();
  readonly #gamepads = new Gamepads();
  readonly #keyboard: Keyboard;
  readonly #pointers: Pointers;
  #usesAxis = false;
  #stick = NOWHERE;

  constructor(
    stage: HTMLElement,
    private readonly board: Board,
    private readonly buttons: readonly ButtonSpec[],
    private readonly listener: InputListener,
  ) {
    this.touch = new TouchControls(stage, buttons, (event, id) => this.held.press(event.pointerId, [buttonName(id)]));
    this.#keyboard = new Keyboard(this.held, buttons);
    this.#pointers = new Pointers(
      board.el,
      this.held,
      (at) => listener.playing() && listener.pointed(board.toWorld(at)),
      (pointerId) => this.touch.fingers.delete(pointerId),
    );
    for (const type of ["keydown", "pointerdown"] as const) listen(type, () => listener.touched());
    board.el.addEventListener("pointermove", () => listener.touched());
    listen("keydown", (event) => namesKey(event) && this.#keyboard.noticed(event));
    listen("keydown", (event) => namesKey(event) && this.#keyDown(event), false);
    listen("keyup", (event) => namesKey(event) && this.#keyboard.up(event));
    this.#watchForLostReleases(stage);
  }

  /** Once a screen frame, before its steps. `inMatch`: the touch controls belong on the screen. */
  poll(inMatch: boolean): void {
    const held = this.held;
    if (typing()) this.#releaseAll();
    const pads = this.#gamepads.read(connectedPads(), performance.now());
    const padsCount = document.hasFocus() && !typing();
    this.#stick = padsCount ? pads.direction : NOWHERE;
    for (const [index, { id }] of this.buttons.entries()) {
      const source = `gamepad${index}`;
      if (!padsCount || !pads.down.has(index)) held.release(source);
      else if (pads.fresh.has(index)) held.press(source, [buttonName(id)]);
      else held.hold(source, [buttonName(id)]);
    }
    if (held.any || this.#stick.x || this.#stick.y || this.touch.fingers.size) this.listener.touched();
    if (!this.listener.playing()) held.forgetPresses();
    this.touch.render(inMatch, this.#usesAxis, (index) => held.down(buttonName(this.buttons[index]?.id ?? "")));
  }

  axis(): Point {
    this.#usesAxis = true;
    const keys = this.#keyboard.direction();
    return combine(this.listener.playing() ? [keys, this.#stick, ...this.touch.fingers.values()] : []);
  }

  key(spelling: string): boolean {
    return this.#keyboard.key(spelling) && this.listener.playing();
  }

  button(id: string): boolean {
    return this.listener.playing() && this.held.down(buttonName(id));
  }

  pressed(id: string): boolean {
    return this.listener.playing() && this.held.pressed(buttonName(id));
  }

  get pointer() {
    return { ...this.board.toWorld(this.#pointers.at), down: this.listener.playing() && this.#pointers.down };
  }

  #keyDown(event: KeyboardEvent): void {
    if (this.#focus.takes(event)) return;
    const used = this.#keyboard.down(event);
    const shortcut = event.ctrlKey || event.altKey;
    if (used && !shortcut && (this.listener.playing() || this.#focus.clicked)) event.preventDefault();
    else if (event.key === "Tab") this.#focus.tabbed();
  }

  /** The page hears of no release while it is away, or while the browser shows a menu or drags something. */
  #watchForLostReleases(stage: HTMLElement): void {
    const interrupt = () => {
      this.#releaseAll();
      setTimeout(() => this.#keyboard.release(({ repeat }) => repeat), LATE_REPEAT);
    };
    const onMenu = (event: MouseEvent) => {
      const path = event.composedPath();
      const onGame = path[0] === stage || path.includes(this.board.el) || path.includes(this.touch.el);
      if (onGame && !isTextField(path[0] as Element)) event.preventDefault();
      if (!event.defaultPrevented) interrupt();
      else if (event.ctrlKey) this.#pointers.release();
    };
    const onMouseDown = (event: MouseEvent) => {
      // With Shift, Firefox opens its menu without asking the page.
      const forcesMenu = event.button === 2 && event.shiftKey && /Firefox/.test(navigator.userAgent);
      if (forcesMenu || (event.composedPath()[0] as Element).matches?.("select,[type=color]")) interrupt();
    };
    listen("blur", () => this.#releaseAll(), false);
    listen("visibilitychange", () => this.#releaseAll());
    listen("contextmenu", onMenu);
    listen("mousedown", onMouseDown);
    listen("dragstart", (event) => event.defaultPrevented || interrupt(), false);
  }

  #releaseAll(): void {
    this.#keyboard.release();
    this.#pointers.release();
    this.held.releaseAll();
    this.touch.fingers.clear();
    this.#stick = NOWHERE;
  }
}
