import type { ButtonSpec, Point } from "../api.ts";
import { listen } from "../screen/lifetime.ts";
import { element } from "../screen/page.ts";
import { combine } from "./direction.ts";
import css from "./touch.css";

/** As shares of the pad's radius: where a direction begins to count, and where it is at full strength. */
const DEAD_ZONE = 0.12;
const FULL = 0.5;
const KNOB_TRAVEL = 38;

/** The pad and the buttons on a touch screen. Each finger is followed by itself. */
export class TouchControls {
  /** The direction that each finger on the pad holds. */
  readonly fingers = new Map<number, Point>();
  readonly el: HTMLElement;
  shown = false;
  readonly #coarse = matchMedia("(pointer: coarse)");
  #touched = false;
  readonly #pad: HTMLElement;
  readonly #knob: HTMLElement;
  readonly #buttons: HTMLElement;

  constructor(stage: HTMLElement, buttons: readonly ButtonSpec[], press: (event: PointerEvent, id: string) => void) {
    this.el = element("div", stage);
    const root = this.el.attachShadow({ mode: "open" });
    element("style", root).textContent = css;
    const part = (className: string, parent: ParentNode) => Object.assign(element("div", parent), { className });
    this.#pad = part("pad", root);
    this.#knob = part("knob", this.#pad);
    this.#buttons = part("buttons", root);
    this.#pad.hidden = this.#buttons.hidden = true;

    for (const { id, label = id } of buttons) {
      const button = Object.assign(part("button", this.#buttons), { role: "button", textContent: label });
      button.onpointerdown = (event) => event.button || press(event, id);
    }
    this.#pad.onpointerdown = (event) => event.button || this.#aim(event);
    listen("pointermove", (event) => this.fingers.has(event.pointerId) && this.#aim(event), false);
    stage.addEventListener("pointerdown", (event) => {
      this.#touched ||= event.pointerType === "touch";
    });
  }

  /** `down` tells whether the button with that index is held. */
  render(inMatch: boolean, withPad: boolean, down: (button: number) => boolean): void {
    const visible = inMatch && (this.#touched || this.#coarse.matches);
    const buttons = [...this.#buttons.children];
    this.shown = visible && (withPad || buttons.length > 0);
    this.#pad.toggleAttribute("hidden", !(visible && withPad));
    this.#buttons.toggleAttribute("hidden", !visible);
    if (!visible) return;
    const { x, y } = combine(this.fingers.values());
    this.#knob.style.translate = `${x * KNOB_TRAVEL}px ${y * KNOB_TRAVEL}px`;
    for (const [index, button] of buttons.entries()) button.classList.toggle("down", down(index));
  }

  #aim({ pointerId, clientX, clientY }: PointerEvent): void {
    const box = this.#pad.getBoundingClientRect();
    const radius = box.width / 2;
    const x = (clientX - box.x) / radius - 1;
    const y = (clientY - box.y) / radius - 1;
    this.fingers.set(pointerId, combine(Math.hypot(x, y) < DEAD_ZONE ? [] : [{ x: x / FULL, y: y / FULL }]));
  }
}
