import type { ButtonSpec, Point } from "../api";
import type { Board } from "../screen/board";
import { combine } from "./direction";
import { readGamepads } from "./gamepad";
import { Held } from "./held";
import { TouchControls } from "./touch";

/** What input needs to know of the game, and tells it. */
export interface InputListener {
  /** Input counts now. */
  playing(): boolean;
  /** A person is at the controls. */
  touched(): void;
  pointed(at: Point): void;
}

/** Names in `Held`, kept apart from those of keys by their capitals. */
const POINTER = "POINTER";
const buttonName = (id: string) => `BUTTON ${id}`;

const TEXT_FIELDS = "textarea,select,input:not([type=checkbox],[type=radio],[type=button])";

function focused(): HTMLElement | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element as HTMLElement | null;
}

function typing(): boolean {
  const element = focused();
  return !!element && (element.isContentEditable || element.matches(TEXT_FIELDS));
}

/** Keyboard, gamepads, touch controls and pointer, as the game reads them. */
export class Input {
  readonly touch: TouchControls;
  readonly #held = new Held();
  /** The keys that the game has asked about: the browser is not to act on these. */
  readonly #claimed = new Set<string>();
  #usesAxis = false;
  #sticks: Point[] = [];
  #pointerId: number | undefined;
  /** In the window's pixels, since the world under it moves with the camera. */
  #pointerAt: Point = { x: innerWidth / 2, y: innerHeight / 2 };

  constructor(
    stage: HTMLElement,
    private readonly board: Board,
    private readonly buttons: readonly ButtonSpec[],
    private readonly listener: InputListener,
  ) {
    this.touch = new TouchControls(stage, buttons, (event, id) =>
      this.#held.press(`pointer${event.pointerId}`, [buttonName(id)]),
    );
    for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => listener.touched(), true);
    addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", (event) => this.#keyUp(event), true);
    addEventListener("blur", () => this.#releaseAll());
    document.addEventListener("visibilitychange", () => this.#releaseAll());

    board.el.addEventListener("pointerdown", (event) => this.#pointerDown(event), true);
    board.el.addEventListener("pointermove", () => listener.touched());
    addEventListener("pointermove", ({ pointerId, pointerType, x, y }) => {
      if (pointerId === this.#pointerId || pointerType === "mouse") this.#pointerAt = { x, y };
    });
    for (const type of ["pointerup", "pointercancel"] as const) {
      const lift = ({ pointerId }: PointerEvent) => {
        this.#held.release(`pointer${pointerId}`);
        this.touch.fingers.delete(pointerId);
      };
      addEventListener(type, lift, true);
    }
  }

  /** Once a screen frame, before its steps. `inMatch`: the touch controls belong on the screen. */
  poll(inMatch: boolean): void {
    const held = this.#held;
    if (typing()) this.#releaseAll();
    const pads = document.hasFocus() && !typing() ? readGamepads() : null;
    this.#sticks = pads?.directions ?? [];
    for (const [index, { id }] of this.buttons.entries()) {
      if (pads?.down(index)) held.press(`gamepad${index}`, [buttonName(id)]);
      else held.release(`gamepad${index}`);
    }
    if (held.any || this.#sticks.length || this.touch.fingers.size) this.listener.touched();
    if (!this.listener.playing()) held.forgetPresses();
    this.touch.render(inMatch, this.#usesAxis, (index) => held.down(buttonName(this.buttons[index]?.id ?? "")));
  }

  endStep(): void {
    this.#held.endStep();
  }

  inFrame(draw: () => void): void {
    this.#held.inFrame(draw);
  }

  axis(): Point {
    this.#usesAxis = true;
    const way = (arrow: string, letter: string) => +(this.key(`Arrow${arrow}`) || this.key(`Key${letter}`));
    const keys = { x: way("Right", "D") - way("Left", "A"), y: way("Down", "S") - way("Up", "W") };
    return combine(this.listener.playing() ? [keys, ...this.#sticks, ...this.touch.fingers.values()] : []);
  }

  key(code: string): boolean {
    const name = code.toLowerCase();
    this.#claimed.add(name);
    return this.#down(name);
  }

  button(id: string): boolean {
    return this.#down(buttonName(id));
  }

  pressed(id: string): boolean {
    return this.listener.playing() && this.#held.pressed(buttonName(id));
  }

  get pointer() {
    return { ...this.board.toWorld(this.#pointerAt), down: this.#down(POINTER) };
  }

  #down(name: string): boolean {
    return this.listener.playing() && this.#held.down(name);
  }

  #releaseAll(): void {
    this.#held.releaseAll();
    this.touch.fingers.clear();
    this.#sticks = [];
  }

  #keyDown(event: KeyboardEvent): void {
    // Autofill sends key events that name no key.
    if (!event.key) return;
    const pressesControl = (event.key === " " || event.key === "Enter") && focused()?.matches("button,a,summary,input");
    if (typing() || pressesControl || event.metaKey) return;
    const spellings = [event.code.toLowerCase(), event.key.toLowerCase()];
    const buttons = this.buttons.filter(({ key }) => key && spellings.includes(key.toLowerCase()));
    this.#held.press(event.code || event.key, [...spellings, ...buttons.map(({ id }) => buttonName(id))]);
    const used = buttons.length > 0 || spellings.some((name) => this.#claimed.has(name));
    if (used && this.listener.playing() && !event.ctrlKey && !event.altKey) event.preventDefault();
  }

  #keyUp({ code, key }: KeyboardEvent): void {
    // macOS reports no release of a key that goes up while Command is down.
    if (key === "Meta") this.#held.releaseAll();
    this.#held.release(code || key);
  }

  #pointerDown({ button, pointerId, x, y }: PointerEvent): void {
    if (button !== 0) return;
    this.#pointerId = pointerId;
    this.#pointerAt = { x, y };
    this.#held.press(`pointer${pointerId}`, [POINTER]);
    if (this.listener.playing()) this.listener.pointed(this.board.toWorld({ x, y }));
  }
}
